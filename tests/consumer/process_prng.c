// Wine 8 lacks bcryptprimitives.dll, from which Rust's standard library takes this one function.

#include <stddef.h>

unsigned char SystemFunction036(void *buffer, unsigned long length);

int ProcessPrng(void *buffer, size_t length) { return SystemFunction036(buffer, (unsigned long)length); }
