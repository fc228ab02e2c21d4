/* Proof that an unusual encoder works. A sample is written in memory, just as the film will be, and
 * read back. Both functions reject an encoder whose sample does not come back as it went in. */
#pragma once

#include "encode/setup.h"

/* Where readers take the file for another matrix, range or chroma position, because the codec knows
 * no other or an option says so, the setup's tags become those. */
void rehearse_pictures(Arena *arena, EncoderSetup *setup);
void rehearse_sound(Arena *arena, const SoundSetup *setup);
