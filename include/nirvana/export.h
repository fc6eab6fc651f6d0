#ifndef NIRVANA_EXPORT_H
#define NIRVANA_EXPORT_H

/* NIRVANA_API marks what the shared library exports. Everything else is hidden.
 *
 * On Windows the library itself is compiled with NIRVANA_EXPORTS. A program that MSVC links to the
 * static library, or that compiles the sources itself, defines NIRVANA_STATIC. MinGW's linker
 * imports from a DLL without being told. */
#if defined(_WIN32) && defined(NIRVANA_EXPORTS)
#define NIRVANA_API __declspec(dllexport)
#elif defined(_MSC_VER) && !defined(NIRVANA_STATIC)
#define NIRVANA_API __declspec(dllimport)
#elif defined(_WIN32)
#define NIRVANA_API
#else
#define NIRVANA_API __attribute__((visibility("default")))
#endif

#endif
