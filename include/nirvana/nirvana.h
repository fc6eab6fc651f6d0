/* Nirvana's C API: SPIR-V to NIR, and back. nirvana/walk.h reads the NIR, and nirvana/reflect.h
 * describes a shader's interface.
 *
 * There is no global state. An object may be read on many threads at once, or changed on one.
 * A function that can fail returns a status, and sets its results to NULL on failure. If `error`
 * is not NULL, it then gets a description, to be freed; on success it gets NULL. */
#ifndef NIRVANA_NIRVANA_H
#define NIRVANA_NIRVANA_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#include "nirvana/export.h"

#ifdef __cplusplus
extern "C" {
#endif

/* Such as "0.2.0". */
NIRVANA_API const char* nirvana_version(void);
/* For text and bytes that the library returns. Like all that free here, it accepts NULL. */
NIRVANA_API void nirvana_free(void* memory);

/* Errors */

typedef enum nirvana_status {
  NIRVANA_SUCCESS = 0,
  NIRVANA_ERROR_INVALID = 1,     /* The input, or an argument, breaks a rule. */
  NIRVANA_ERROR_UNSUPPORTED = 2, /* The input needs something that is not implemented. */
  NIRVANA_ERROR_LIMIT = 3,       /* The input is past a stated limit. */
  NIRVANA_ERROR_OUT_OF_MEMORY = 4,
  NIRVANA_ERROR_INTERNAL = 5 /* A bug in Nirvana. */
} nirvana_status;

typedef struct nirvana_error nirvana_error;

NIRVANA_API nirvana_status nirvana_error_status(const nirvana_error* error);
/* A sentence with the cause and the place. It lasts as long as the error. */
NIRVANA_API const char* nirvana_error_message(const nirvana_error* error);
/* The place in a SPIR-V module, or in a text. What does not apply is zero. */
NIRVANA_API uint32_t nirvana_error_word_offset(const nirvana_error* error);
NIRVANA_API uint32_t nirvana_error_opcode(const nirvana_error* error);
NIRVANA_API uint32_t nirvana_error_line(const nirvana_error* error);
NIRVANA_API uint32_t nirvana_error_column(const nirvana_error* error);
NIRVANA_API void nirvana_error_free(nirvana_error* error);

/* Options */

typedef enum nirvana_stage {
  NIRVANA_STAGE_VERTEX = 0,
  NIRVANA_STAGE_TESS_CTRL = 1,
  NIRVANA_STAGE_TESS_EVAL = 2,
  NIRVANA_STAGE_GEOMETRY = 3,
  NIRVANA_STAGE_FRAGMENT = 4,
  NIRVANA_STAGE_COMPUTE = 5,
  NIRVANA_STAGE_TASK = 6,
  NIRVANA_STAGE_MESH = 7,
  NIRVANA_STAGE_RAYGEN = 8,
  NIRVANA_STAGE_ANY_HIT = 9,
  NIRVANA_STAGE_CLOSEST_HIT = 10,
  NIRVANA_STAGE_MISS = 11,
  NIRVANA_STAGE_INTERSECTION = 12,
  NIRVANA_STAGE_CALLABLE = 13,
  NIRVANA_STAGE_KERNEL = 14,
  NIRVANA_STAGE_MAX_ENUM = 0x7fffffff
} nirvana_stage;

/* What a pointer is, as a value. */
typedef enum nirvana_address_format {
  NIRVANA_ADDRESS_INDEX_OFFSET32 = 0,      /* 32x2: the buffer's index, and an offset. */
  NIRVANA_ADDRESS_GLOBAL64 = 1,            /* One 64-bit address. */
  NIRVANA_ADDRESS_BOUNDED_GLOBAL64 = 2,    /* 32x4: an address in two halves, a size, an offset. */
  NIRVANA_ADDRESS_OFFSET32 = 3,            /* One 32-bit offset. */
  NIRVANA_ADDRESS_VEC2_INDEX_OFFSET32 = 5, /* 32x3: an index of two words, and an offset. */
  NIRVANA_ADDRESS_GLOBAL64_OFFSET32 = 6,   /* 32x4: as the bounded one, but the size is unused. */
  NIRVANA_ADDRESS_INDEX_OFFSET32_PACK64 = 7, /* 64 bits: the index above the offset. */
  NIRVANA_ADDRESS_GLOBAL2X32 = 8,            /* 32x2: an address in two halves. */
  NIRVANA_ADDRESS_OFFSET32_AS_64 = 9,        /* A 32-bit offset in 64 bits. */
  NIRVANA_ADDRESS_MAX_ENUM = 0x7fffffff
} nirvana_address_format;

/* The kinds of memory whose address format can be chosen. */
typedef enum nirvana_memory {
  NIRVANA_MEMORY_UBO = 0,
  NIRVANA_MEMORY_SSBO = 1,
  NIRVANA_MEMORY_PUSH_CONSTANTS = 2,
  NIRVANA_MEMORY_GLOBAL = 3,   /* Physical storage buffers. */
  NIRVANA_MEMORY_CONSTANT = 4, /* Shader records. */
  NIRVANA_MEMORY_SHARED = 5,
  NIRVANA_MEMORY_TASK_PAYLOAD = 6,
  NIRVANA_MEMORY_TEMPORARY = 7, /* Function and Private variables. */
  NIRVANA_MEMORY_MAX_ENUM = 0x7fffffff
} nirvana_memory;

/* Each is off at first. */
typedef enum nirvana_switch {
  NIRVANA_OPENGL = 0,           /* The module is for OpenGL. */
  NIRVANA_BUFFER_DEREFS = 1,    /* Buffers are reached through derefs, and not by offsets. */
  NIRVANA_KEEP_CONTINUES = 2,   /* Loops keep their continue regions. */
  NIRVANA_SOURCE_LOCATIONS = 3, /* Instructions keep their file, line and column. */
  NIRVANA_VALIDATE = 4,         /* The NIR is validated now, and after each later pass. */
  /* A specialization constant that the options give no value gets its default. That is what
   * nirvana_translate does anyway, but only a shader that asked for it can be written as SPIR-V. */
  NIRVANA_SPEC_DEFAULTS = 5,
  /* Otherwise such a constant stays open, for nirvana_specialize or for the written module. */
  NIRVANA_KEEP_SPEC_CONSTANTS = 6,
  /* The shader is for nirvana_write_spirv, and its output is to take the place of the module. So
   * passes leave its interface whole. It also turns on NIRVANA_BUFFER_DEREFS and
   * NIRVANA_KEEP_SPEC_CONSTANTS. */
  NIRVANA_FOR_SPIRV = 7,
  NIRVANA_SPIRV_NAMES = 8, /* A written module keeps the names of variables, types and members. */
  NIRVANA_SWITCH_MAX_ENUM = 0x7fffffff
} nirvana_switch;

/* The setters copy what they are given. They fail on a value that they do not know, or for lack
 * of memory, and then change nothing. */
typedef struct nirvana_options nirvana_options;

NIRVANA_API nirvana_status nirvana_options_create(nirvana_options** options);
NIRVANA_API nirvana_status nirvana_options_clone(const nirvana_options* options,
                                                 nirvana_options** copy);
NIRVANA_API void nirvana_options_free(nirvana_options* options);

/* These two are needed only where it takes them to single out an entry point. */
NIRVANA_API nirvana_status nirvana_options_set_stage(nirvana_options* options, nirvana_stage stage);
NIRVANA_API nirvana_status nirvana_options_set_entry_point(nirvana_options* options,
                                                           const char* name);
NIRVANA_API nirvana_status nirvana_options_set_switch(nirvana_options* options,
                                                      nirvana_switch which, bool on);
/* Gives the constant with that SpecId a value of 1, 2, 4 or 8 bytes, as Vulkan does. */
NIRVANA_API nirvana_status nirvana_options_specialize(nirvana_options* options, uint32_t id,
                                                      const void* value, size_t size);
/* The formats of buffers and push constants apply with NIRVANA_BUFFER_DEREFS. A format that does
 * not suit the memory is invalid. */
NIRVANA_API nirvana_status nirvana_options_set_address_format(nirvana_options* options,
                                                              nirvana_memory memory,
                                                              nirvana_address_format format);
/* The same for both kinds of buffer at once. */
NIRVANA_API nirvana_status nirvana_options_set_address_formats(nirvana_options* options,
                                                               nirvana_address_format ubo,
                                                               nirvana_address_format ssbo);
/* The bytes that each kind of descriptor takes in a heap. At first they are 32, 64 and 64. */
NIRVANA_API nirvana_status nirvana_options_set_descriptor_sizes(nirvana_options* options,
                                                                uint32_t sampler, uint32_t image,
                                                                uint32_t buffer);
/* The device's SpvCapability values. A module that needs another is refused. */
NIRVANA_API nirvana_status nirvana_options_set_capabilities(nirvana_options* options,
                                                            const uint32_t* capabilities,
                                                            size_t count);
/* The ALU operations that the back end lacks, such as "fsub,fdiv". nirvana_run_passes() then leaves
 * none of them, or fails and names the one that it cannot lower. */
NIRVANA_API nirvana_status nirvana_options_set_lacked_ops(nirvana_options* options,
                                                          const char* names);
/* The subgroup size that the shader must run with: a power of two, or zero for any. */
NIRVANA_API nirvana_status nirvana_options_set_subgroup_size(nirvana_options* options,
                                                             uint32_t size);
/* The most memory that the shader may take, and again the translator. At first it is 160 MiB. */
NIRVANA_API nirvana_status nirvana_options_set_memory_limit(nirvana_options* options, size_t bytes);

/* Modules. Their words may be in either byte order. */

typedef struct nirvana_entry_points nirvana_entry_points;

NIRVANA_API nirvana_status nirvana_list_entry_points(const uint32_t* words, size_t word_count,
                                                     nirvana_entry_points** list,
                                                     nirvana_error** error);
NIRVANA_API size_t nirvana_entry_points_count(const nirvana_entry_points* list);
/* `i` is below the count. The name lasts as long as the list. */
NIRVANA_API const char* nirvana_entry_points_name(const nirvana_entry_points* list, size_t i);
NIRVANA_API nirvana_stage nirvana_entry_points_stage(const nirvana_entry_points* list, size_t i);
NIRVANA_API void nirvana_entry_points_free(nirvana_entry_points* list);

/* Shaders */

typedef struct nirvana_shader nirvana_shader;

/* `options` may be NULL. The shader keeps no pointer to the words or the options. */
NIRVANA_API nirvana_status nirvana_translate(const uint32_t* words, size_t word_count,
                                             const nirvana_options* options,
                                             nirvana_shader** shader, nirvana_error** error);
/* passes: names separated by commas, among them the pipelines "inline" and "optimize". A list with
 * an unknown name changes nothing. After any other failure, the shader can only be freed. */
NIRVANA_API nirvana_status nirvana_run_passes(nirvana_shader* shader, const char* passes,
                                              nirvana_error** error);
/* Gives open specialization constants the values that `options` holds, and with
 * NIRVANA_SPEC_DEFAULTS the others their defaults. It reads no other option. Run "optimize" next.
 */
NIRVANA_API nirvana_status nirvana_specialize(nirvana_shader* shader,
                                              const nirvana_options* options,
                                              nirvana_error** error);
/* Links two consecutive stages: varyings that are not read go, constants pass into the consumer,
 * and the rest are packed alike on both sides. Run "optimize" on both before and after it, and
 * "lower" only after it. After a failure, the shaders can only be freed. */
NIRVANA_API nirvana_status nirvana_link(nirvana_shader* producer, nirvana_shader* consumer,
                                        nirvana_error** error);
/* The bytes that load_constant reads, which "lower" has gathered from the shader's constant tables.
 * Free them with nirvana_free(). */
NIRVANA_API nirvana_status nirvana_constant_data(const nirvana_shader* shader, void** data,
                                                 size_t* size, nirvana_error** error);
NIRVANA_API nirvana_status nirvana_validate(const nirvana_shader* shader, nirvana_error** error);
NIRVANA_API nirvana_status nirvana_clone(const nirvana_shader* shader, nirvana_shader** copy,
                                         nirvana_error** error);
NIRVANA_API nirvana_stage nirvana_shader_stage(const nirvana_shader* shader);
NIRVANA_API void nirvana_shader_free(nirvana_shader* shader);

/* The text ends with a zero. Free it with nirvana_free(). */
NIRVANA_API nirvana_status nirvana_print(const nirvana_shader* shader, char** text,
                                         nirvana_error** error);
NIRVANA_API nirvana_status nirvana_parse(const char* text, size_t length, nirvana_shader** shader,
                                         nirvana_error** error);

/* A compact form for caches, which later releases still read. Free it with nirvana_free(). */
NIRVANA_API nirvana_status nirvana_serialize(const nirvana_shader* shader, void** data,
                                             size_t* size, nirvana_error** error);
/* Refuses damaged data, and gives only shaders that validate. */
NIRVANA_API nirvana_status nirvana_deserialize(const void* data, size_t size,
                                               nirvana_shader** shader, nirvana_error** error);

/* SPIR-V for Vulkan. What it can't express is NIRVANA_ERROR_UNSUPPORTED, with its name in the
 * message. `options` may be NULL. Free the result with nirvana_free(). */

/* Of the options it reads only NIRVANA_SPIRV_NAMES. */
NIRVANA_API nirvana_status nirvana_write_spirv(const nirvana_shader* shader,
                                               const nirvana_options* options, uint32_t** result,
                                               size_t* result_count, nirvana_error** error);
/* Translates with NIRVANA_FOR_SPIRV, runs "optimize" and writes. */
NIRVANA_API nirvana_status nirvana_optimize_spirv(const uint32_t* words, size_t word_count,
                                                  const nirvana_options* options, uint32_t** result,
                                                  size_t* result_count, nirvana_error** error);

#ifdef __cplusplus
}

namespace nirvana {
class Shader;
/// The IR behind a handle, for passes written in C++.
NIRVANA_API Shader& shader_of(nirvana_shader* shader);
NIRVANA_API const Shader& shader_of(const nirvana_shader* shader);
}  // namespace nirvana
#endif

#endif
