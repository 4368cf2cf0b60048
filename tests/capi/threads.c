/* Many threads share one set of options and get the same output, and bad arguments give a status. */
#include <assert.h>
#include <pthread.h>
#include <spirv_translate.h>
#include <string.h>

static const char ir[] = "target triple = \"spir64\"\n"
                         "declare i8 @__builtin_spirv_ConvertFP16ToE5M2EXT(half)\n"
                         "define i8 @narrow(half %value) {\n"
                         "  %bits = call i8 @__builtin_spirv_ConvertFP16ToE5M2EXT(half %value)\n"
                         "  ret i8 %bits\n"
                         "}\n";

static void *translate(void *options) { return spirv_translate(SPIRV_TRANSLATE_TO_SPIRV, ir, strlen(ir), options); }

static void expect_failure(spirv_translate_result *result, spirv_translate_status status, const char *text) {
  assert(spirv_translate_result_status(result) == status && strstr(spirv_translate_result_error(result), text));
  assert(!spirv_translate_result_data(result) && spirv_translate_result_size(result) == 0);
  spirv_translate_result_free(result);
}

int main(void) {
  enum { THREADS = 8 };
  spirv_translate_options *options = spirv_translate_options_new();
  assert(spirv_translate_options_set(options, "ext", "-all") == SPIRV_TRANSLATE_OK);
  expect_failure(translate(options), SPIRV_TRANSLATE_NOT_ALLOWED, "SPV_EXT_float8");
  assert(spirv_translate_options_set(options, "emulate", "float8") == SPIRV_TRANSLATE_OK);

  spirv_translate_result *first = translate(options);
  const uint32_t *words = spirv_translate_result_data(first);
  const size_t size = spirv_translate_result_size(first);
  assert(!spirv_translate_result_error(first) && words[0] == 0x07230203);
  assert(spirv_translate_options_link_against(options, "itself", words, size) == SPIRV_TRANSLATE_OK);
  pthread_t threads[THREADS];
  for (int i = 0; i < THREADS; ++i)
    assert(pthread_create(&threads[i], NULL, translate, options) == 0);
  for (int i = 0; i < THREADS; ++i) {
    void *result;
    assert(pthread_join(threads[i], &result) == 0);
    assert(spirv_translate_result_size(result) == size && !memcmp(spirv_translate_result_data(result), words, size));
    spirv_translate_result_free(result);
  }

  assert(!strcmp(spirv_translate_version(), SPIRV_TRANSLATE_VERSION));
  spirv_translate_result *report = spirv_translate(SPIRV_TRANSLATE_INSPECT, words, size, NULL);
  assert(strstr(spirv_translate_result_data(report), "\"name\":\"narrow\""));
  assert(!spirv_translate_result_line(report) && !spirv_translate_result_function(report));
  spirv_translate_result_free(report);

  static const char bad[] = "define void @f() {\n  leave void\n}\n";
  spirv_translate_result *placed = spirv_translate_named(SPIRV_TRANSLATE_TO_SPIRV, "bad.ll", bad, strlen(bad), NULL);
  assert(spirv_translate_result_line(placed) == 2 && spirv_translate_result_column(placed) == 3);
  assert(!strcmp(spirv_translate_result_function(placed), "f"));
  expect_failure(placed, SPIRV_TRANSLATE_MALFORMED, "bad.ll:2:3");

  expect_failure(spirv_translate(SPIRV_TRANSLATE_TO_BUILTINS, words, 30, NULL), SPIRV_TRANSLATE_MALFORMED, "ends");
  expect_failure(spirv_translate(SPIRV_TRANSLATE_TO_SPIRV, NULL, 4, NULL), SPIRV_TRANSLATE_BAD_ARGUMENT, "null");
  expect_failure(spirv_translate((spirv_translate_target)9, words, size, NULL), SPIRV_TRANSLATE_BAD_ARGUMENT, "9");
  assert(spirv_translate_options_set(options, "max-version", "7") == SPIRV_TRANSLATE_BAD_ARGUMENT);
  expect_failure(translate(options), SPIRV_TRANSLATE_BAD_ARGUMENT, "`7`");

  spirv_translate_result_free(first);
  spirv_translate_result_free(NULL);
  spirv_translate_options_free(options);
  spirv_translate_options_free(NULL);
  return 0;
}
