/* This header is all that a library of rules in C needs. It links nothing of Reprise. */
#ifndef REPRISE_KIT_H
#define REPRISE_KIT_H

#include "reprise.h"
#include "reprise/math.h"

#endif
