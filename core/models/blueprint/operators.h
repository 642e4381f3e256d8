/* The genetic operators of SANE, as Zela (2013, chapter 5) uses them. They act on single neurons
 * and blueprints; which ones is for a selection scheme to say.
 *
 * A child may overwrite a parent. A blueprint whose references change loses its fitness.
 * Each operator records what it makes (ancestry.h), but reinforcing a neuron leaves it the same
 * one.
 */
#pragma once

#include "base/rng.h"
#include "models/blueprint/population.h"

/* Uniform labels, and weights from a normal distribution with standard deviation `spread`. */
void population_renew_neuron(Population *population, int neuron, double spread, Rng *rng);

/* Cuts both parents at one point, and gives each child one's head and the other's tail. */
void population_cross_neurons(Population *population, const int parents[2], const int children[2],
                              Rng *rng);

/* Redraws each label, and negates each weight, with probability `rate`. */
void population_mutate_neuron(Population *population, int neuron, double rate, Rng *rng);

/* Adds uniform noise, with standard deviation `spread`, to each weight. */
void population_perturb_neuron(Population *population, int neuron, double spread, Rng *rng);

/* Exchanges two neurons, of populations whose neurons have the same shape. */
void population_swap_neurons(Population *population, int neuron, Population *other, int its_neuron);

/* Adds gains[output] to the weight of each of the neuron's links to that output. */
void population_reinforce_neuron(Population *population, int neuron, const double *gains);

/* A uniform size, and uniform references. */
void population_renew_blueprint(Population *population, int blueprint, Rng *rng);

/* Cuts each parent at a point of its own, so sizes change. If either child's size would be out of
 * range, makes neither and returns false. Where only one size is allowed, both are cut at one
 * point. */
bool population_cross_blueprints(Population *population, const int parents[2],
                                 const int children[2], Rng *rng);

/* Redraws each reference with probability `rate`. */
void population_mutate_blueprint(Population *population, int blueprint, double rate, Rng *rng);
