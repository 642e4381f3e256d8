/* Monte-Carlo searches: three that sample only the moves at the root (Hunt 2012), and the tree
 * search (Zela 2013, 2.5.6). They are one loop of select, expand, play out and update, and differ
 * in how they value a move. With w its win rate and n its visits:
 *
 *   MC_PLAIN  samples all alike, and plays the highest w
 *   MC_AMAF   samples all alike, and plays the highest alpha x AMAF rate + (1 - alpha) x w
 *   MC_UCB    samples the highest w + c x sqrt(w(1 - w)/n) + 1/sqrt(n), and plays the most sampled
 *   MC_TREE   descends by w, with priors and RAVE (Gelly and Silver 2011), + c x sqrt(ln(N)/n), and
 *             plays the most sampled. When its memory is full the tree stops growing.
 */
#pragma once

#include "search/alphabeta.h"
#include "search/sampling.h"

/* The Finding's value is a win rate. Its moves' values are what it chooses by. */
bool search_montecarlo(const Search *search, const MonteCarlo *settings, Finding *finding);

/* Monte Carlo; then, if no playout was longer than alpha-beta's depth, alpha-beta, whose move is
 * taken if it sees the end and does not lose. */
bool search_mixed(const Search *search, const MonteCarlo *sampling, const AlphaBeta *reading,
                  Finding *finding);
