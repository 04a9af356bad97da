/* The platform of user space. `replay FOLDER` runs the file `script` there, and writes `results`. */
#include <stdio.h>
#include <stdlib.h>
#include <unistd.h>

#include "session.h"

static FILE *results;

void replay_fail(const char *why)
{
	fprintf(stderr, "%s\n", why);
	exit(2);
}

void *replay_allocate(size_t size)
{
	void *memory;

	return posix_memalign(&memory, 64, size ? size : 1) ? NULL : memset(memory, 0, size);
}

void replay_free(void *memory)
{
	free(memory);
}

bool replay_output(const void *bytes, size_t size)
{
	return fwrite(bytes, 1, size, results) == size && !fflush(results);
}

int main(int argc, char **argv)
{
	FILE *file = argc == 2 && !chdir(argv[1]) ? fopen("script", "rb") : NULL;
	long size = file && !fseek(file, 0, SEEK_END) ? ftell(file) : -1;
	unsigned char *script = size < 0 ? NULL : malloc((size_t)size + 1);

	if (!script || fseek(file, 0, SEEK_SET) || fread(script, 1, (size_t)size, file) != (size_t)size)
		replay_fail("cannot read the script");
	fclose(file);
	results = fopen("results", "wb");
	if (!results)
		replay_fail("cannot write the results");
	replay_run(script, (size_t)size);
	free(script);
	return fclose(results) ? 2 : 0;
}
