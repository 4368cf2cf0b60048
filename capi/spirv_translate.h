/* Translates between LLVM IR and SPIR-V, in memory.
 *
 * The library has no global state, and never prints or exits. Any number of threads may translate at once, also with
 * the same options, as long as none changes those options meanwhile. No function keeps a pointer that it is given.
 */
#ifndef SPIRV_TRANSLATE_H
#define SPIRV_TRANSLATE_H

#include <stddef.h>
#include <stdint.h>

/* The version of this header. spirv_translate_version gives that of the library. */
#define SPIRV_TRANSLATE_VERSION_MAJOR 0
#define SPIRV_TRANSLATE_VERSION_MINOR 1
#define SPIRV_TRANSLATE_VERSION_PATCH 0
#define SPIRV_TRANSLATE_VERSION "0.1.0"

#ifdef __cplusplus
extern "C" {
#endif

/* Later releases may add values: treat any but SPIRV_TRANSLATE_OK as a failure. */
typedef enum spirv_translate_status {
  SPIRV_TRANSLATE_OK = 0,
  SPIRV_TRANSLATE_MALFORMED = 1,      /* The input is damaged, ill formed, or of another kind. */
  SPIRV_TRANSLATE_UNSUPPORTED = 2,    /* It holds something that the output cannot express. */
  SPIRV_TRANSLATE_BAD_BUILTIN = 3,    /* A builtin has an unknown name or a wrong signature. */
  SPIRV_TRANSLATE_NOT_ALLOWED = 4,    /* It needs an extension or version that the options forbid. */
  SPIRV_TRANSLATE_LINK_MISMATCH = 5,  /* An import differs from a library's export. */
  SPIRV_TRANSLATE_PAST_LIMIT = 6,     /* It is past a documented limit. */
  SPIRV_TRANSLATE_BAD_ARGUMENT = 7,   /* An option or an argument makes no sense. */
  SPIRV_TRANSLATE_INTERNAL_ERROR = 8  /* The translator has a fault. The process is unharmed. */
} spirv_translate_status;

typedef enum spirv_translate_target {
  SPIRV_TRANSLATE_TO_SPIRV = 0,       /* From LLVM IR (text or bitcode) or SPIR-V; builtins become instructions. */
  SPIRV_TRANSLATE_TO_BUILTINS = 1,    /* From SPIR-V to SPIR-V in which the builtins are imports again. */
  SPIRV_TRANSLATE_TO_LLVM_TEXT = 2,   /* From SPIR-V. */
  SPIRV_TRANSLATE_TO_LLVM_BITCODE = 3, /* From SPIR-V. */
  SPIRV_TRANSLATE_CHECK = 4,          /* Says whether SPIR-V is valid. It has no output, and its notes are warnings. */
  SPIRV_TRANSLATE_INSPECT = 5         /* From SPIR-V or LLVM IR to JSON text, as `spirv-translate inspect --json`. */
} spirv_translate_target;

typedef struct spirv_translate_options spirv_translate_options;
typedef struct spirv_translate_result spirv_translate_result;

/* The library's version, such as "0.1.0". */
const char *spirv_translate_version(void);

/* The default options. Free them with spirv_translate_options_free, which also takes NULL. */
spirv_translate_options *spirv_translate_options_new(void);
void spirv_translate_options_free(spirv_translate_options *options);

/* Sets an option, in place of any earlier value. In a name, `_` is as good as `-`.
 *
 *   "ext"                       "-all,+SPV_EXT_float8"
 *   "max-version"               "1.4"
 *   "emulate"                   "all", or "float8,int4"
 *   "fp-contract"               "on", "off" or "fast"
 *   "allow-unknown-intrinsics"  prefixes, separated by commas; "" allows all
 *   "preserve-auxdata"          "true" or "false"
 *   "unpacked"                  "true" or "false"
 *   "target-env"                "SPV-IR" (the default), "CL1.2" or "CL2.0"
 *   "specialize"                "true" gives specialisation constants their values in LLVM IR
 *   "check"                     "false" leaves the output unchecked
 *   "verbose"                   "true" lists what was dropped or rewritten, as notes of the result
 *   "debug-info"                "none", "lines", "ocl-100", "nonsemantic-shader-100" or "nonsemantic-shader-200"
 *   "debug-extras"              "true" also writes the debug information that runtimes read but spirv-val rejects
 *   "debug-macros"              "true" also writes the macros of debug information
 *   "memory-budget"             bytes, such as "268435456"; a job that may need more fails with PAST_LIMIT
 *   "keep-hints"                "true" keeps the hints that llvm-spirv keeps
 *   "promote-variables"         "true" first turns stack variables into values, as mem2reg does
 *   "preserve-argument-types"   "true" carries the types of a kernel's arguments through SPIR-V
 *   "argument-names"            "true" gives each kernel in LLVM IR !kernel_arg_name
 *   "handles-as-pointers"       "true" writes the images, samplers and events of OpenCL C as pointers in LLVM IR
 *   "triple"                    the target of LLVM IR: a SPIR one, or "amdgcn-amd-amdhsa"
 *   "address-spaces"            other numbers for SPIR's address spaces in LLVM IR, such as "0:5,4:0"
 *   "function-address-space"    the address space of functions in LLVM IR
 *   "code-section"              "true" puts pointers to functions in address space 9
 *
 * If this or one of the next two functions fails, every translation with these options fails with its message.
 */
spirv_translate_status spirv_translate_options_set(spirv_translate_options *options, const char *name,
                                                   const char *value);

/* Gives imports the parameter attributes of a SPIR-V library's exports. Messages call the library `name`. */
spirv_translate_status spirv_translate_options_link_against(spirv_translate_options *options, const char *name,
                                                            const void *library, size_t size);

/* Sets "specialize", and gives one specialisation constant a bit pattern in place of its default. */
spirv_translate_status spirv_translate_options_specialize(spirv_translate_options *options, uint32_t spec_id,
                                                          uint64_t bits);

/* Translates `size` bytes, which need no alignment and no terminator. `options` may be NULL.
 * The result is never NULL. Free it with spirv_translate_result_free, which also takes NULL. */
spirv_translate_result *spirv_translate(spirv_translate_target target, const void *input, size_t size,
                                        const spirv_translate_options *options);
/* The same, with messages that call the input `name`. That may be NULL. */
spirv_translate_result *spirv_translate_named(spirv_translate_target target, const char *name, const void *input,
                                              size_t size, const spirv_translate_options *options);
void spirv_translate_result_free(spirv_translate_result *result);

spirv_translate_status spirv_translate_result_status(const spirv_translate_result *result);

/* After a failure, its cause, place and remedy in UTF-8. NULL after a success. It lives as long as the result. */
const char *spirv_translate_result_error(const spirv_translate_result *result);

/* After a failure in text, its line and its column in characters, counted from 1. Otherwise 0. */
size_t spirv_translate_result_line(const spirv_translate_result *result);
size_t spirv_translate_result_column(const spirv_translate_result *result);

/* After a failure in a function, its name as the input has it. Otherwise NULL. It lives as long as the result. */
const char *spirv_translate_result_function(const spirv_translate_result *result);

/* After a success, the output and its size in bytes. NULL and 0 after a failure. It lives as long as the result.
 * SPIR-V is aligned words in the host's byte order. Text is followed by a zero byte, which is not counted. */
const void *spirv_translate_result_data(const spirv_translate_result *result);
size_t spirv_translate_result_size(const spirv_translate_result *result);

/* After a success, the note with this index in UTF-8, or NULL past the last. It lives as long as the result. */
const char *spirv_translate_result_note(const spirv_translate_result *result, size_t index);

#ifdef __cplusplus
}
#endif

#endif
