/* Monte-Carlo searches: three that sample only the moves at the root (Hunt 2012), and the tree
 * search UCT (Zela 2013, 2.5.6). They are one loop of select, expand, play out and back up, and
 * differ in how they value a move. With w its win rate, n its visits and N its parent's:
 *
 *   MC_PLAIN  samples all moves equally, and plays the highest w
 *   MC_AMAF   samples all equally, and plays the highest alpha x AMAF rate + (1 - alpha) x w
 *   MC_UCB    samples the highest w + c x sqrt(w(1 - w)/n) + 1/sqrt(n), and plays the most sampled
 *   MC_UCT    descends by w + c x sqrt(ln(N)/n), where w includes priors and RAVE (Gelly and Silver
 *             2011), and plays the most sampled. With a model's policy p it adds the PUCT term,
 *             bias x p x sqrt(N + 1)/(1 + n). When its memory is full the tree stops growing.
 */
#pragma once

#include "search/alphabeta.h"
#include "search/choices.h"

/* The options that every kind has, and those of one kind. */
extern const Option montecarlo_options[], amaf_options[], ucb_options[], uct_options[];

/* The result's value is a win rate. Its moves' values are the numbers that the final choice is made
 * by. */
bool search_montecarlo(const Search *search, const MonteCarlo *settings, SearchResult *found);

/* Monte Carlo; then, if no playout was longer than alpha-beta's depth, alpha-beta, whose move is
 * taken if it sees the end and does not lose. */
bool search_mixed(const Search *search, const MonteCarlo *montecarlo, const AlphaBeta *alphabeta,
                  SearchResult *found);
