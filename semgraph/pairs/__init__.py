"""Learning the weights of the network from pairs of related documents."""
