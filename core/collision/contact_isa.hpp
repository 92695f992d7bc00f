// The sources in the folders named `contacts` are compiled for the baseline, and again for AVX2.
//
// What they define is in an inline namespace that is named for the instruction set. So a call from
// one of them stays in its own build, and all other code gets the baseline. They must not call a
// shared function that is neither always inlined nor defined in another source file: the linker
// could hand their copy of it to baseline code.
#pragma once

#if !defined(REPRISE_CONTACT_ISA)
#define REPRISE_CONTACT_ISA baseline_contacts
#endif
