"""The built-in methods by name. A new one is a module with a subclass of `Method`, and a line here."""

BUILTIN_METHODS = {
    "yanase2015": "ordering.methods.papers.yanase2015:TwoSteps",
    "ranking": "ordering.methods.papers.yanase2015:Ranking",
    "tan2013": "ordering.methods.papers.tan2013:LearningToRank",
    "classification": "ordering.methods.papers.tan2013:Classification",
    "lapata": "ordering.methods.papers.lapata:Lapata",
    "entity-grid": "ordering.methods.papers.entity_grid:EntityGrid",
    "language-model": "ordering.methods.language_model:LanguageModel",
    "random": "ordering.methods.papers.random_order:Chance",
    "lite": "ordering.methods.lite.method:Lite",
    "neural": "ordering.methods.neural:Neural",
    "accurate": "ordering.methods.accurate.method:Accurate",
}
