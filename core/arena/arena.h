/* Batches of games on all cores.
 *
 * An entrant is either a member of a family of models, which the arena plays itself, or any
 * other agent, for which the arena asks its caller, the host, for a Player. Each game draws on
 * a stream of its own, branched from the batch's by the game's number, so the results do not depend
 * on how many threads there are or which thread took which game.
 *
 * An Arena plays one batch at a time, and keeps its memory between them. Zeroed, it is empty, and
 * its owner releases it.
 */
#pragma once

#include "arena/pairing.h"

void arena_release(Arena *arena);

/* Gives an outcome to every pairing that is dealt to this process, or fails. */
bool arena_play(Arena *arena, const Batch *batch, Error *error);

/* After a batch: the size of its log of moves, and a copy of that log, to which each `log_at` then
 * refers. */
size_t arena_log_bytes(const Arena *arena);
void arena_take_log(Arena *arena, const Batch *batch, void *log);
