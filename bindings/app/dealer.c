#include "bindings/app/dealer.h"

static long least(long a, long b) { return a < b ? a : b; }

static long length_of(Claim claim) { return claim.end - claim.first; }

/* Takes up to `wanted` pieces off the front. */
static Claim split(Claim *claim, long wanted) {
  Claim front = {claim->first, least(claim->first + wanted, claim->end)};
  claim->first = front.end;
  return front;
}

/* Half of an equal share of what is left, or as much of that share as would keep a rank's threads
 * busy. Long runs are multiples of eight, because neighbouring games often have the same players.
 */
static long run_length(const RankDealer *self, long left, long appetite) {
  long share = (left + self->place.ranks - 1) / self->place.ranks;
  if (share / 2 <= appetite) return least(share, appetite);
  return (share / 2 + 7) / 8 * 8 <= share ? (share / 2 + 7) / 8 * 8 : share / 2;
}

static void take_first_run(RankDealer *self, long count) {
  long length = run_length(self, count, self->threads);
  self->rest = (Claim){0, count};
  for (int rank = 0; rank < self->place.ranks; rank++) {
    Claim run = split(&self->rest, length);
    if (rank == self->place.rank) self->own = run;
  }
  self->exhausted = length_of(self->rest) == 0;
  self->begun = true;
}

void rank_dealer_answer(RankDealer *self, Envelope request) {
  long appetite = 0;
  self->transport->take(request, &appetite);
  Claim run = split(&self->rest, run_length(self, length_of(self->rest), appetite));
  self->transport->send(request.rank, TAG_CLAIM, &run, sizeof run);
}

static void ask(RankDealer *self, long appetite) {
  if (self->asked || self->exhausted) return;
  self->transport->send(0, TAG_REQUEST, &appetite, sizeof appetite);
  self->asked = true;
}

static bool hear_answer(RankDealer *self) {
  Envelope answer;
  if (!self->asked) return true;
  if (!self->transport->await(TAG_CLAIM, &answer, self->cancelled)) return false;
  self->transport->take(answer, &self->own);
  self->asked = false;
  self->exhausted = length_of(self->own) == 0;
  return true;
}

static Claim deal_on_rank_0(RankDealer *self, long wanted) {
  for (Envelope request; self->transport->peek(TAG_REQUEST, &request);)
    rank_dealer_answer(self, request);
  return split(length_of(self->own) > 0 ? &self->own : &self->rest, wanted);
}

static Claim deal_on_another_rank(RankDealer *self, long wanted) {
  long appetite = wanted * self->threads;
  if (length_of(self->own) == 0) {
    ask(self, appetite);
    hear_answer(self);
  }
  Claim claim = split(&self->own, wanted);
  if (length_of(self->own) < appetite) ask(self, appetite);
  return claim;
}

static Claim deal(Dealer *dealer, long count, long wanted) {
  RankDealer *self = (RankDealer *)dealer;
  pthread_mutex_lock(&self->lock);
  if (!self->begun) take_first_run(self, count);
  Claim claim =
      self->place.rank == 0 ? deal_on_rank_0(self, wanted) : deal_on_another_rank(self, wanted);
  pthread_mutex_unlock(&self->lock);
  return claim;
}

void rank_dealer_begin(RankDealer *self, const Transport *transport, Place place, int threads,
                       const atomic_bool *cancelled) {
  *self = (RankDealer){{deal}, PTHREAD_MUTEX_INITIALIZER, transport, cancelled,
                       place,  .threads = threads};
}

bool rank_dealer_end(RankDealer *self) {
  self->rest = (Claim){0};
  return hear_answer(self);
}
