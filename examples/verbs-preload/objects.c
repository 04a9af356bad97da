/* The provider's objects have no room for our state, so it is kept in a tree, by their addresses. */
#include <search.h>
#include <stdalign.h>
#include <stdlib.h>

#include "preload.h"

struct attached {
	const void *object;
	alignas(max_align_t) char state[];
};

static void *tree;
static pthread_rwlock_t lock = PTHREAD_RWLOCK_INITIALIZER;

static int compare(const void *left, const void *right)
{
	uintptr_t a = (uintptr_t)((const struct attached *)left)->object;
	uintptr_t b = (uintptr_t)((const struct attached *)right)->object;
	return (a > b) - (a < b);
}

/* The state of a destroyed object is freed when its address comes back. */
void *attach(const void *object, size_t size)
{
	struct attached *fresh = calloc(1, sizeof(*fresh) + size);
	if (!fresh)
		abort();
	fresh->object = object;
	pthread_rwlock_wrlock(&lock);
	struct attached **place = tsearch(fresh, &tree, compare);
	if (!place)
		abort();
	if (*place != fresh) {
		free(*place);
		*place = fresh;
	}
	pthread_rwlock_unlock(&lock);
	return fresh->state;
}

void *state_of(const void *object)
{
	pthread_rwlock_rdlock(&lock);
	struct attached **place = tfind(&(struct attached){.object = object}, &tree, compare);
	void *state = place ? (*place)->state : NULL;
	pthread_rwlock_unlock(&lock);
	return state;
}
