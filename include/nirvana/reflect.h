/* A shader's interface: what a pipeline must give it. The library makes all these structures, and
 * may add fields at their ends. They last as long as their reflection, which needs no shader. */
#ifndef NIRVANA_REFLECT_H
#define NIRVANA_REFLECT_H

#include "nirvana/nirvana.h"

#ifdef __cplusplus
extern "C" {
#endif

typedef enum nirvana_resource_kind {
  NIRVANA_RESOURCE_SAMPLER = 0,
  NIRVANA_RESOURCE_COMBINED_IMAGE_SAMPLER = 1,
  NIRVANA_RESOURCE_SAMPLED_IMAGE = 2,
  NIRVANA_RESOURCE_STORAGE_IMAGE = 3,
  NIRVANA_RESOURCE_UNIFORM_TEXEL_BUFFER = 4,
  NIRVANA_RESOURCE_STORAGE_TEXEL_BUFFER = 5,
  NIRVANA_RESOURCE_UNIFORM_BUFFER = 6,
  NIRVANA_RESOURCE_STORAGE_BUFFER = 7,
  NIRVANA_RESOURCE_INPUT_ATTACHMENT = 8,
  NIRVANA_RESOURCE_ACCELERATION_STRUCTURE = 9,
  NIRVANA_RESOURCE_ATOMIC_COUNTER = 10,
  NIRVANA_RESOURCE_PUSH_CONSTANTS = 11
} nirvana_resource_kind;

/* What the code may do. Where a pointer is stored in a variable, all is assumed; optimization
 * makes the answer sharper. */
enum {
  NIRVANA_USE_REFERENCED = 1,
  NIRVANA_USE_READ = 2,
  NIRVANA_USE_WRITTEN = 4,
  NIRVANA_USE_ATOMIC = 8
};

/* What the shader declares of a resource or a member. */
enum {
  NIRVANA_QUALIFIER_READONLY = 1,
  NIRVANA_QUALIFIER_WRITEONLY = 2,
  NIRVANA_QUALIFIER_COHERENT = 4,
  NIRVANA_QUALIFIER_VOLATILE = 8,
  NIRVANA_QUALIFIER_RESTRICT = 16
};

/* One dimension of an array, or of the workgroup. This structure alone will never grow. */
typedef struct nirvana_dimension {
  uint32_t length;     /* Zero if it is unsized. */
  uint32_t stride;     /* In bytes. Zero where there is no layout. */
  bool is_specialized; /* Whether the length depends on a specialization constant. */
  int64_t spec_id;     /* The id of that constant. -1 for a length that is computed from constants,
                        * and for all but the outermost specialized dimension of an array. */
} nirvana_dimension;

/* A member of a block or a struct. */
typedef struct nirvana_member {
  const char* name;
  const char* type;
  uint32_t offset;                     /* From the start of the struct that it is a member of. */
  uint64_t size;                       /* An unsized array counts as empty. */
  const nirvana_dimension* dimensions; /* From the outermost. */
  size_t dimension_count;
  uint32_t matrix_stride; /* Zero unless it is a matrix with a layout, or an array of those. */
  bool row_major;
  uint32_t qualifiers; /* NIRVANA_QUALIFIER_ bits. */
  size_t member_count; /* Of a struct, or of each struct in an array. */
} nirvana_member;

/* A binding, or a block of push constants. */
typedef struct nirvana_resource {
  const char* name;
  const char* type; /* As in GLSL: "sampler2D[4]", or a block's name. */
  nirvana_resource_kind kind;
  uint32_t set;
  uint32_t binding;
  uint32_t count;     /* Of descriptors. Zero for an unsized array. */
  uint32_t use;       /* NIRVANA_USE_ bits. */
  const char* format; /* Of a storage image that declares one. Otherwise NULL. */
  uint64_t size;      /* Where a block's last byte ends. */
  size_t member_count;
  const nirvana_dimension* dimensions; /* Of an array of descriptors, from the outermost. */
  size_t dimension_count;
  uint32_t qualifiers; /* NIRVANA_QUALIFIER_ bits. A block has those that all its members have. */
  uint32_t offset;     /* Where push constants start, or an atomic counter lies in its buffer. */
  int32_t input_attachment_index; /* -1 if it has none. */
  bool is_shadow;                 /* Whether it is declared as an image of depths. */
  uint32_t stages;                /* The bit 1 << nirvana_stage of each stage that declares it. */
} nirvana_resource;

/* An input or an output. An interface block gives one for each member, and the dimensions of an
 * array of blocks come before the member's own. */
typedef struct nirvana_varying {
  const char* name;
  const char* type;
  const char* builtin; /* NULL unless it is one. */
  int32_t location;    /* -1 if it has none. */
  uint32_t component;
  const char* interpolation;
  bool patch;
  uint32_t index; /* 1 for the second source of dual-source blending. */
  bool centroid;
  bool sample;
  bool per_primitive;
  bool invariant;
  const char* block; /* The name of its block's type, or NULL. */
  const nirvana_dimension* dimensions;
  size_t dimension_count;
  size_t member_count; /* Of a struct, or of each struct in an array. */
} nirvana_varying;

typedef struct nirvana_spec_constant {
  const char* name;
  const char* type;
  uint32_t id;
  uint32_t size; /* In bytes. A boolean has four. */
  uint64_t default_bits;
  uint32_t stages;
} nirvana_spec_constant;

typedef struct nirvana_reflection nirvana_reflection;

NIRVANA_API nirvana_status nirvana_reflect(const nirvana_shader* shader,
                                           nirvana_reflection** reflection, nirvana_error** error);
/* Joins the stages of a pipeline, given in its order, into a reflection of their own.
 *
 * Bindings with one set, binding and kind become one, with the stages and the use of all, and with
 * the longest array and the largest block. A sampler or a sampled image joins a combined image
 * sampler; other kinds at one binding stay apart. Push constants with one range become one, and so
 * do specialization constants with one id, type and default. The inputs are those of the first
 * stage, and the outputs those of the last. The workgroup size is the last that a stage has, and
 * the shared size the largest. */
NIRVANA_API nirvana_status nirvana_reflection_merge(const nirvana_reflection* const* stages,
                                                    size_t stage_count, nirvana_reflection** merged,
                                                    nirvana_error** error);
NIRVANA_API void nirvana_reflection_free(nirvana_reflection* reflection);

/* Each of these returns NULL past the last one. Bindings are in order of set and binding. */
NIRVANA_API const nirvana_resource* nirvana_reflection_binding(const nirvana_reflection* reflection,
                                                               size_t i);
NIRVANA_API const nirvana_resource* nirvana_reflection_push_constants(
    const nirvana_reflection* reflection, size_t i);
NIRVANA_API const nirvana_member* nirvana_resource_member(const nirvana_resource* resource,
                                                          size_t i);
NIRVANA_API const nirvana_member* nirvana_member_member(const nirvana_member* member, size_t i);
NIRVANA_API const nirvana_member* nirvana_varying_member(const nirvana_varying* varying, size_t i);
NIRVANA_API const nirvana_varying* nirvana_reflection_input(const nirvana_reflection* reflection,
                                                            size_t i);
NIRVANA_API const nirvana_varying* nirvana_reflection_output(const nirvana_reflection* reflection,
                                                             size_t i);
NIRVANA_API const nirvana_spec_constant* nirvana_reflection_spec_constant(
    const nirvana_reflection* reflection, size_t i);

/* `axis` is 0, 1 or 2. Zero in stages without workgroups. */
NIRVANA_API uint32_t nirvana_reflection_workgroup_size(const nirvana_reflection* reflection,
                                                       unsigned axis);
/* The same with what specializes it. NULL for any other axis. */
NIRVANA_API const nirvana_dimension* nirvana_reflection_workgroup_dimension(
    const nirvana_reflection* reflection, unsigned axis);
/* In bytes. Variables that have no layout yet are laid out as in std430. */
NIRVANA_API uint64_t nirvana_reflection_shared_size(const nirvana_reflection* reflection);

#ifdef __cplusplus
}
#endif

#endif
