/* Translates LLVM IR with an FP8 builtin to SPIR-V and back, and shows what a refusal looks like.
 *
 *   cc example.c $(pkg-config --cflags --libs spirv-translate) -o example
 */
#include <spirv_translate.h>
#include <stdio.h>

static const char ir[] = "target triple = \"spir64-unknown-unknown\"\n"
                         "declare spir_func half @__builtin_spirv_ConvertE4M3ToFP16EXT(i8)\n"
                         "define spir_func half @widen(i8 %bits) {\n"
                         "  %value = call spir_func half @__builtin_spirv_ConvertE4M3ToFP16EXT(i8 %bits)\n"
                         "  ret half %value\n"
                         "}\n";

static int succeeded(const spirv_translate_result *result) {
  if (spirv_translate_result_status(result) == SPIRV_TRANSLATE_OK)
    return 1;
  printf("error: %s\n", spirv_translate_result_error(result));
  return 0;
}

int main(void) {
  spirv_translate_result *spirv = spirv_translate(SPIRV_TRANSLATE_TO_SPIRV, ir, sizeof ir - 1, NULL);
  spirv_translate_result *text = NULL;
  int ok = succeeded(spirv);
  if (ok) {
    const size_t size = spirv_translate_result_size(spirv);
    printf("%zu bytes of SPIR-V, which read back as:\n", size);
    text = spirv_translate(SPIRV_TRANSLATE_TO_LLVM_TEXT, spirv_translate_result_data(spirv), size, NULL);
    ok = succeeded(text);
  }
  if (ok)
    puts((const char *)spirv_translate_result_data(text));
  spirv_translate_result_free(text);
  spirv_translate_result_free(spirv);

  puts("For a device without extensions:");
  spirv_translate_options *options = spirv_translate_options_new();
  spirv_translate_options_set(options, "ext", "-all");
  spirv_translate_result *refused = spirv_translate(SPIRV_TRANSLATE_TO_SPIRV, ir, sizeof ir - 1, options);
  ok = ok && !succeeded(refused);
  spirv_translate_result_free(refused);
  spirv_translate_options_free(options);
  return !ok;
}
