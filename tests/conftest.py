from hypothesis import settings

collect_ignore = ["format_1", "format_2"]  # These are data, and not notebooks for nbval.

settings.register_profile("seeded", derandomize=True, deadline=None, database=None)
settings.load_profile("seeded")
