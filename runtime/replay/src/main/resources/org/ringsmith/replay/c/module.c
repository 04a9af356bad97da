/* The platform of the kernel: loading the module runs the file `script`, and writes `results`. */
#include <linux/fs.h>
#include <linux/mm.h>
#include <linux/module.h>
#include <linux/slab.h>

#include "session.h"

static struct file *results;
static loff_t written;

/* A size that is a power of two is aligned to itself. */
void *replay_allocate(size_t size)
{
	return kvzalloc(roundup_pow_of_two(max_t(size_t, size, 64)), GFP_KERNEL);
}

void replay_free(void *memory)
{
	kvfree(memory);
}

bool replay_output(const void *bytes, size_t size)
{
	cond_resched();
	return !size || kernel_write(results, bytes, size, &written) == size;
}

static int run_file(struct file *file)
{
	size_t size = i_size_read(file_inode(file));
	unsigned char *script = kvmalloc(size + 1, GFP_KERNEL);
	loff_t at = 0;

	if (!script)
		return -ENOMEM;
	while (at < size && kernel_read(file, script + at, size - at, &at) > 0)
		continue;
	if (at == size)
		replay_run(script, size);
	kvfree(script);
	return at == size ? 0 : -EIO;
}

static int __init replay_init(void)
{
	struct file *script = filp_open("script", O_RDONLY, 0);
	int status;

	if (IS_ERR(script))
		return PTR_ERR(script);
	results = filp_open("results", O_WRONLY | O_CREAT | O_TRUNC, 0644);
	status = PTR_ERR_OR_ZERO(results);
	if (!status) {
		status = run_file(script);
		filp_close(results, NULL);
	}
	filp_close(script, NULL);
	return status;
}

static void __exit replay_exit(void)
{
}

module_init(replay_init);
module_exit(replay_exit);
MODULE_DESCRIPTION("Runs Ringsmith's traces on generated code");
MODULE_LICENSE("Apache-2.0");
