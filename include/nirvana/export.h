#ifndef NIRVANA_EXPORT_H
#define NIRVANA_EXPORT_H

/* Marks what the shared library exports. Everything else is hidden. */
#define NIRVANA_API __attribute__((visibility("default")))

#endif
