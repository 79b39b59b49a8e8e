"""The default model: boosted trees over surface features, which run with numpy alone."""
