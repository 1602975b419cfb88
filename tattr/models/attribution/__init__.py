"""Who translated an unknown text: one of the candidates, or somebody else."""
