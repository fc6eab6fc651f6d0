/* Translates and optimizes a SPIR-V binary, and prints its bindings and its NIR.
 *
 *   cc translate.c $(pkg-config --cflags --libs nirvana) -o translate */

#include <nirvana/reflect.h>
#include <stdio.h>
#include <stdlib.h>

static void check(nirvana_status status, nirvana_error* const* error) {
  if (status == NIRVANA_SUCCESS) return;
  fprintf(stderr, "%s\n", nirvana_error_message(*error));
  exit(1);
}

int main(int argc, char** argv) {
  static uint32_t words[1 << 20];
  FILE* file = argc == 2 ? fopen(argv[1], "rb") : NULL;
  if (!file) {
    fputs("Usage: translate FILE.spv\n", stderr);
    return 2;
  }
  const size_t count = fread(words, sizeof words[0], sizeof words / sizeof words[0], file);
  fclose(file);

  nirvana_error* error;
  nirvana_shader* shader;
  check(nirvana_translate(words, count, NULL, &shader, &error), &error);
  check(nirvana_run_passes(shader, "optimize", &error), &error);

  nirvana_reflection* reflection;
  check(nirvana_reflect(shader, &reflection, &error), &error);
  const nirvana_resource* resource;
  for (size_t i = 0; (resource = nirvana_reflection_binding(reflection, i)); ++i) {
    printf("set %u, binding %u: %s\n", resource->set, resource->binding, resource->name);
  }
  nirvana_reflection_free(reflection);

  char* text;
  check(nirvana_print(shader, &text, &error), &error);
  fputs(text, stdout);
  nirvana_free(text);
  nirvana_shader_free(shader);
  return 0;
}
