add_layer(solvers USES solvers.containers)
