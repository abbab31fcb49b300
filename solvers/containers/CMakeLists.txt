add_layer(solvers USES solvers.base)
