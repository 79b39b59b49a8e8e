"""The method `yanase2015`: the pipeline of Yanase et al. 2015, section 7."""
