/* Translates and optimizes an ubershader once, and writes a SPIR-V module for each value of its
 * specialization constant 0. Its other constants stay open, for the driver.
 *
 *   cc specialize.c $(pkg-config --cflags --libs nirvana) -o specialize
 *   spirv-as ubershader.spvasm -o uber.spv && ./specialize uber.spv */

#include <nirvana/nirvana.h>
#include <stdio.h>
#include <stdlib.h>

static nirvana_error* error;

static void check(nirvana_status status) {
  if (status == NIRVANA_SUCCESS) return;
  fprintf(stderr, "%s\n", error ? nirvana_error_message(error) : "out of memory");
  exit(1);
}

static void write_variant(const nirvana_shader* ubershader, uint32_t mode) {
  nirvana_options* values;
  check(nirvana_options_create(&values));
  check(nirvana_options_specialize(values, 0, &mode, sizeof mode));

  nirvana_shader* variant;
  uint32_t* words;
  size_t count;
  check(nirvana_clone(ubershader, &variant, &error));
  check(nirvana_specialize(variant, values, &error));
  check(nirvana_run_passes(variant, "optimize", &error));
  check(nirvana_write_spirv(variant, NULL, &words, &count, &error));

  char name[32];
  snprintf(name, sizeof name, "variant%u.spv", (unsigned)mode);
  FILE* file = fopen(name, "wb");
  if (!file || fwrite(words, sizeof *words, count, file) != count || fclose(file) != 0) {
    perror(name);
    exit(1);
  }
  printf("%s: %zu words\n", name, count);
  nirvana_free(words);
  nirvana_shader_free(variant);
  nirvana_options_free(values);
}

int main(int argc, char** argv) {
  static uint32_t words[1 << 20];
  FILE* file = argc == 2 ? fopen(argv[1], "rb") : NULL;
  if (!file) {
    fputs("Usage: specialize FILE.spv\n", stderr);
    return 2;
  }
  const size_t count = fread(words, sizeof words[0], sizeof words / sizeof words[0], file);
  fclose(file);

  nirvana_options* options;
  nirvana_shader* ubershader;
  check(nirvana_options_create(&options));
  check(nirvana_options_set_switch(options, NIRVANA_FOR_SPIRV, true));
  check(nirvana_translate(words, count, options, &ubershader, &error));
  check(nirvana_run_passes(ubershader, "optimize", &error));
  for (uint32_t mode = 0; mode < 3; ++mode) write_variant(ubershader, mode);
  nirvana_shader_free(ubershader);
  nirvana_options_free(options);
  return 0;
}
