"""Training a net with a teacher, on a GPU. Run `python -m quoridor_engine.teacher --help`.

`docs/training.md` explains the method. The modules here are not an interface for other programs.
"""
