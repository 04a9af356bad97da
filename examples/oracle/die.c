/* How the oracle and the preloaded kernel give up. */
#include "oracle.h"

#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>

void die(const char *format, ...)
{
	va_list values;
	va_start(values, format);
	fputs("provider: ", stderr);
	vfprintf(stderr, format, values);
	fputc('\n', stderr);
	exit(2);
}
