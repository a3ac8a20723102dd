"""Live PyG and DGL models as projects. torch is imported only when one is given."""
