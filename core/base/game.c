#include "base/game.h"

const char *colour_name(Colour colour) {
  switch (colour) {
  case BLACK: return "black";
  case WHITE: return "white";
  default: return NULL;
  }
}
