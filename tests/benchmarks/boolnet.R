# Prints BoolNet's seconds for one asynchronous run, by its fastest route: a random walk in compiled
# code that keeps no trace. Arguments: a .bnet file and the number of steps.
arguments <- commandArgs(trailingOnly = TRUE)
suppressMessages(library(BoolNet))
network <- loadNetwork(arguments[1])
start <- list(rep(0, length(network$genes)))

# The search for an attractor that follows the walk is timed alone and taken off.
seconds_for <- function(steps) {
    min(replicate(3, system.time(getAttractors(
        network, type = "asynchronous", startStates = start, method = "chosen", randomChainLength = steps
    ))[["elapsed"]]))
}
long_walk <- 2e7
cat((seconds_for(long_walk) - seconds_for(1e5)) / (long_walk - 1e5) * as.numeric(arguments[2]))
