/* Reads a shader's NIR from C: enough to write a back end. No function here fails. Handles and
 * strings last until their shader is changed or freed, and NULL ends a list.
 *
 * Operations, fields and enumerators go by their names in NIR text, which stay. Their numbers hold
 * for the running library alone. */
#ifndef NIRVANA_WALK_H
#define NIRVANA_WALK_H

#include "nirvana/nirvana.h"

#ifdef __cplusplus
extern "C" {
#endif

typedef struct nirvana_constant nirvana_constant;
typedef struct nirvana_function nirvana_function;
/* An instruction also stands for the value that it makes. */
typedef struct nirvana_instr nirvana_instr;
/* A block, an if or a loop. */
typedef struct nirvana_node nirvana_node;
typedef struct nirvana_type nirvana_type;
typedef struct nirvana_variable nirvana_variable;

/* A name from the shader. It does not end with a zero. */
typedef struct nirvana_string {
  const char* data;
  size_t size;
} nirvana_string;

/* A value's shape. Both are zero where there is no value. */
typedef struct nirvana_shape {
  uint8_t components;
  uint8_t bits;
} nirvana_shape;

/* Fields. docs/embedding.md lists those of each thing. `element` is zero but in an array. */

typedef struct nirvana_field {
  bool exists;
  int64_t value;
  const char* text;        /* The enumerator's name, if one has just this value. */
  const void* enumeration; /* For nirvana_field_has(). */
} nirvana_field;

/* Whether a set of flags has that one. */
NIRVANA_API bool nirvana_field_has(nirvana_field field, const char* flag);
NIRVANA_API nirvana_field nirvana_shader_field(const nirvana_shader* shader, const char* name,
                                               unsigned element);
NIRVANA_API nirvana_field nirvana_variable_field(const nirvana_variable* variable,
                                                 const char* name);
/* Of one member of an input or output block. */
NIRVANA_API nirvana_field nirvana_variable_member_field(const nirvana_variable* variable,
                                                        uint32_t member, const char* name);
NIRVANA_API nirvana_field nirvana_type_field(const nirvana_type* type, const char* name);
NIRVANA_API nirvana_field nirvana_instr_field(const nirvana_instr* instr, const char* name,
                                              unsigned element);

/* Variables and types */

NIRVANA_API const nirvana_variable* nirvana_shader_first_variable(const nirvana_shader* shader);
NIRVANA_API const nirvana_variable* nirvana_variable_next(const nirvana_variable* variable);
NIRVANA_API nirvana_string nirvana_variable_name(const nirvana_variable* variable);
NIRVANA_API const nirvana_type* nirvana_variable_type(const nirvana_variable* variable);
/* NULL if it has none. */
NIRVANA_API const nirvana_constant* nirvana_variable_initializer(const nirvana_variable* variable);
/* The variable whose address this one starts with, or NULL. */
NIRVANA_API const nirvana_variable* nirvana_variable_pointer_initializer(
    const nirvana_variable* variable);
/* Whether a constant is stored as all zeros, which spares a walk over a large array. */
NIRVANA_API bool nirvana_constant_is_zero(const nirvana_constant* constant);
/* The first takes a constant of a matrix, an array or a struct, and the second one of a scalar or a
 * vector. */
NIRVANA_API const nirvana_constant* nirvana_constant_element(const nirvana_constant* constant,
                                                             uint32_t i);
NIRVANA_API uint64_t nirvana_constant_bits(const nirvana_constant* constant, unsigned component);

/* A member, element, column or component. `i` matters only in a struct. */
NIRVANA_API const nirvana_type* nirvana_type_child(const nirvana_type* type, uint32_t i);
/* In bytes, or -1 where the struct has no layout. */
NIRVANA_API int32_t nirvana_type_member_offset(const nirvana_type* type, uint32_t i);
/* The name of a struct, and of one of its members. Either may be empty. */
NIRVANA_API nirvana_string nirvana_type_name(const nirvana_type* type);
NIRVANA_API nirvana_string nirvana_type_member_name(const nirvana_type* type, uint32_t i);
/* A member has the fields `offset` and `access`. */
NIRVANA_API nirvana_field nirvana_type_member_field(const nirvana_type* type, uint32_t i,
                                                    const char* name);

/* Formats of printf. `index` is the intrinsic's fmt_idx, from 1 to the count. */

NIRVANA_API uint32_t nirvana_shader_printf_count(const nirvana_shader* shader);
/* The strings that the format prints follow it, each after a zero. */
NIRVANA_API nirvana_string nirvana_shader_printf_format(const nirvana_shader* shader,
                                                        uint32_t index);
/* The bytes of an argument, or zero past the last one. */
NIRVANA_API uint32_t nirvana_shader_printf_argument_size(const nirvana_shader* shader,
                                                         uint32_t index, size_t argument);

/* Functions */

NIRVANA_API const nirvana_function* nirvana_shader_entry_point(const nirvana_shader* shader);
NIRVANA_API const nirvana_function* nirvana_shader_first_function(const nirvana_shader* shader);
NIRVANA_API const nirvana_function* nirvana_function_next(const nirvana_function* function);
NIRVANA_API nirvana_string nirvana_function_name(const nirvana_function* function);
/* A function has the fields `exported` and `control`. */
NIRVANA_API nirvana_field nirvana_function_field(const nirvana_function* function,
                                                 const char* name);
/* Returns zeros past the last parameter. */
NIRVANA_API nirvana_shape nirvana_function_param(const nirvana_function* function, size_t i);
NIRVANA_API const nirvana_variable* nirvana_function_first_local(const nirvana_function* function);
/* Its first node. NULL if it is only declared. */
NIRVANA_API const nirvana_node* nirvana_function_body(const nirvana_function* function);
/* The sizes for tables by nirvana_instr_index() and nirvana_block_index(). */
NIRVANA_API uint32_t nirvana_function_instr_count(const nirvana_function* function);
NIRVANA_API uint32_t nirvana_function_block_count(const nirvana_function* function);

/* Control flow. A list starts and ends with a block, and has one between any two other nodes. */

typedef enum nirvana_node_kind {
  NIRVANA_NODE_BLOCK = 0,
  NIRVANA_NODE_IF = 1,
  NIRVANA_NODE_LOOP = 2
} nirvana_node_kind;

NIRVANA_API nirvana_node_kind nirvana_node_kind_of(const nirvana_node* node);
NIRVANA_API const nirvana_node* nirvana_node_next(const nirvana_node* node);
NIRVANA_API const nirvana_node* nirvana_node_parent(const nirvana_node* node);
/* The first node of a list. 0: an if's then list, a loop's body. 1: else list, continue region. */
NIRVANA_API const nirvana_node* nirvana_node_list(const nirvana_node* node, unsigned which);
/* An if and a loop have the field `control`: "none", "expand" to flatten or unroll, or "keep". */
NIRVANA_API nirvana_field nirvana_node_field(const nirvana_node* node, const char* name);
NIRVANA_API const nirvana_instr* nirvana_if_condition(const nirvana_node* node);

NIRVANA_API uint32_t nirvana_block_index(const nirvana_node* block);
NIRVANA_API const nirvana_instr* nirvana_block_first_instr(const nirvana_node* block);
/* The next block in the order of the text, at any depth. */
NIRVANA_API const nirvana_node* nirvana_block_following(const nirvana_node* block);
NIRVANA_API const nirvana_node* nirvana_block_successor(const nirvana_node* block, unsigned i);

/* Instructions */

typedef enum nirvana_instr_kind {
  NIRVANA_INSTR_ALU = 0,
  NIRVANA_INSTR_DEREF = 1,
  NIRVANA_INSTR_INTRINSIC = 2,
  NIRVANA_INSTR_TEX = 3,
  NIRVANA_INSTR_CALL = 4,
  NIRVANA_INSTR_JUMP = 5,
  NIRVANA_INSTR_PHI = 6,
  NIRVANA_INSTR_LOAD_CONST = 7,
  NIRVANA_INSTR_UNDEF = 8
} nirvana_instr_kind;

NIRVANA_API nirvana_instr_kind nirvana_instr_kind_of(const nirvana_instr* instr);
NIRVANA_API const nirvana_instr* nirvana_instr_next(const nirvana_instr* instr);
NIRVANA_API const nirvana_node* nirvana_instr_block(const nirvana_instr* instr);
NIRVANA_API uint32_t nirvana_instr_index(const nirvana_instr* instr);
NIRVANA_API nirvana_shape nirvana_instr_shape(const nirvana_instr* instr);
/* Such as "fadd", "load_ssbo", "txl", "array", "call" or "break". The number is small, and unique
 * within the kind, so a back end can cache its handler by it. Other kinds have no operation. */
NIRVANA_API nirvana_field nirvana_instr_op(const nirvana_instr* instr);

/* A place in the shader's source. All of it is zero or empty where none is known. */
typedef struct nirvana_source_location {
  nirvana_string file;
  uint32_t line;
  uint32_t column;
} nirvana_source_location;

NIRVANA_API nirvana_source_location nirvana_instr_source_location(const nirvana_instr* instr);

/* Returns NULL past the last source. */
NIRVANA_API const nirvana_instr* nirvana_instr_source(const nirvana_instr* instr, unsigned i);
/* How many components an ALU instruction reads of a source, and which each one is. */
NIRVANA_API unsigned nirvana_alu_source_components(const nirvana_instr* alu, unsigned source);
NIRVANA_API unsigned nirvana_alu_swizzle(const nirvana_instr* alu, unsigned source,
                                         unsigned component);
NIRVANA_API const char* nirvana_tex_source_role(const nirvana_instr* tex, unsigned source);
NIRVANA_API const nirvana_node* nirvana_phi_predecessor(const nirvana_instr* phi, unsigned source);
NIRVANA_API uint64_t nirvana_load_const_bits(const nirvana_instr* load_const, unsigned component);
NIRVANA_API const nirvana_function* nirvana_call_callee(const nirvana_instr* call);
NIRVANA_API const nirvana_type* nirvana_deref_type(const nirvana_instr* deref);
/* NULL unless it is a deref_var. */
NIRVANA_API const nirvana_variable* nirvana_deref_variable(const nirvana_instr* deref);

#ifdef __cplusplus
}
#endif

#endif
