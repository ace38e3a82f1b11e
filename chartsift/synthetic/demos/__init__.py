"""The demos of `chartsift demo`. Each writes synthetic inputs, and most write a study file for them."""
