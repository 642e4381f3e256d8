/* A blueprint as a Go player that looks at one point at a time.
 *
 * Its population has LOCAL_INPUTS inputs and a single output. The same neurons score every empty
 * point from that point's surroundings, so the network plays on any board. As in go_player.h, it
 * plays the legal point with the highest logit, and passes when none is above zero.
 *
 * The surroundings are three rings of four points: those beside the point, those on its diagonals,
 * and those two steps away in a line. Input LOCAL_KINDS * ring + kind counts the ring's points of
 * one kind, so turning or mirroring the board changes nothing. Three more inputs are about the
 * point itself.
 */
#pragma once

#include "games/go/game.h"
#include "models/blueprint/player.h"

/* A stone's kind says whether its chain has one, two or more liberties. Each side's last stone is
 * counted a second time, as LOCAL_OWN_LAST or LOCAL_THEIR_LAST. An empty point is not counted. */
enum {
  LOCAL_EDGE,
  LOCAL_OWN,
  LOCAL_THEIRS = LOCAL_OWN + 3,
  LOCAL_OWN_LAST = LOCAL_THEIRS + 3,
  LOCAL_THEIR_LAST,
  LOCAL_KINDS,
  LOCAL_RINGS = 3,
};

/* Each of these is LOCAL_TRUE or 0: the point is an own eye; a stone there would have one liberty;
 * it would have two. Neither of those is set for a move that captures. */
enum {
  LOCAL_EYE = LOCAL_RINGS * LOCAL_KINDS,
  LOCAL_ONE_LIBERTY,
  LOCAL_TWO_LIBERTIES,
  LOCAL_INPUTS,
  LOCAL_TRUE = 4,
};

static inline bool blueprint_is_local(int inputs, int outputs) {
  return inputs == LOCAL_INPUTS && outputs == 1;
}

/* The size of such a blueprint's scratch memory, and what readies it. */
extern const size_t local_scratch_bytes;
void local_begin(Evaluator *evaluator);

/* Sets a tagged logit for each of the board's empty points, and returns the greatest, or 0. */
int32_t local_logits(Evaluator *evaluator, const GoPosition *position, int32_t logits[GO_SLOTS]);

/* The inputs for a point, as the side to play sees them. */
void local_inputs(const GoPosition *position, int point, int inputs[LOCAL_INPUTS]);
