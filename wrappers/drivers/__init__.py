"""One driver for each program (Classias, SVM-rank, LIBLINEAR, ARKref), and the code that finds and checks them."""
