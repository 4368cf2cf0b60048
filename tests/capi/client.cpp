// Calls LLVMSPIRVLib.h as Triton, Mesa and PoCL do.
//
//   client kernel.ll OUT.spv
#undef NDEBUG
// Mesa names the folder, and the others do not.
#include <LLVMSPIRVLib.h>
#include <LLVMSPIRVLib/LLVMSPIRVLib.h>
#include <llvm/IR/Verifier.h>
#include <llvm/IRReader/IRReader.h>
#include <llvm/Support/SourceMgr.h>
#include <llvm/Transforms/Utils/Cloning.h>

#include <cassert>
#include <fstream>
#include <sstream>

using namespace llvm;
using namespace SPIRV;

static_assert(POCL_MAXVER == static_cast<int>(VersionNumber::MaximumVersion), "the manual gives PoCL another version");

static bool contains(const std::string &Text, const char *Part) { return Text.find(Part) != std::string::npos; }

static TranslatorOpts sufficient() {
  TranslatorOpts Opts{VersionNumber::SPIRV_1_4};
  Opts.setAllowedToUseExtension(ExtensionID::SPV_EXT_float8);
  Opts.setSPIRVAllowUnknownIntrinsics({"llvm.genx.GenISA."});
  return Opts;
}

static std::string written(Module &Input, const TranslatorOpts &Opts) {
  std::ostringstream Output;
  std::string Message;
  const bool Succeeded = writeSpirv(&Input, Opts, Output, Message);
  assert(Succeeded == Message.empty() && Succeeded != Output.str().empty());
  return Succeeded ? Output.str() : "error: " + Message;
}

static std::string read(const std::string &Spirv, const TranslatorOpts &Opts) {
  LLVMContext Context;
  std::istringstream Input(Spirv);
  Module *Output;
  std::string Message;
  if (!readSpirv(Context, Opts, Input, Output, Message)) {
    assert(!Output);
    return "error: " + Message;
  }
  assert(!verifyModule(*Output, &errs()));
  std::string Text;
  raw_string_ostream(Text) << *std::unique_ptr<Module>(Output);
  return Text;
}

static void checkWriting(Module &Input, const std::string &Spirv) {
  assert(contains(read(Spirv, sufficient()), "alloca"));
  TranslatorOpts Opts = sufficient();
  Opts.setMemToRegEnabled(true);
  assert(!contains(read(written(Input, Opts), Opts), "alloca"));

  Opts.setAllowedToUseExtension(ExtensionID::SPV_EXT_float8, false);
  Opts.setAllowedToUseExtension(ExtensionID::SPV_EXT_float8);
  assert(contains(written(Input, Opts), "needs the extension SPV_EXT_float8"));
  assert(contains(written(Input, Opts), "kernel.ll"));
  Opts.setOption("emulate", "float8");
  assert(isSpirvBinary(written(Input, Opts)) && !contains(written(Input, Opts), "SPV_EXT_float8"));

  Opts.setSPIRVAllowUnknownIntrinsics({});
  assert(contains(written(Input, Opts), "error: ") && contains(written(Input, Opts), "llvm.genx.GenISA.simdLaneId"));
  Opts.setSPIRVAllowUnknownIntrinsics({"llvm.other.", ""});
  assert(isSpirvBinary(written(Input, Opts)));

  // The library must take every name, as Mesa and PoCL build their maps from this list.
  TranslatorOpts::ExtensionsStatusMap Every;
#define EXT(NAME) Every.insert(std::make_pair(ExtensionID::NAME, true));
#include <LLVMSPIRVLib/LLVMSPIRVExtensions.inc>
#undef EXT
  Opts = TranslatorOpts(VersionNumber::MaximumVersion, Every);
  Opts.setSPIRVAllowUnknownIntrinsics({""});
  assert(isSpirvBinary(written(Input, Opts)));
}

static void checkOwnExtensions(Module &Input) {
  TranslatorOpts Opts = sufficient();
  Opts.setOption("ext", "+SPV_INTEL_int4");
  assert(isSpirvBinary(written(Input, Opts)));
  Opts = TranslatorOpts();
  Opts.setSPIRVAllowUnknownIntrinsics({""});
  Opts.setOption("ext", "+SPV_INTEL_int4");
  assert(contains(written(Input, Opts), "needs the extension SPV_EXT_float8"));
  Opts.setOption("ext", "+SPV_EXT_float8");
  Opts.setOption("ext", "-SPV_INTEL_int4");
  assert(isSpirvBinary(written(Input, Opts)));
}

static void checkTritonsBFloat(LLVMContext &Context) {
  const char *Text = R"(target triple = "spir64"
    define spir_kernel void @copy(ptr addrspace(1) %from, ptr addrspace(1) %to) {
      %value = load bfloat, ptr addrspace(1) %from
      store bfloat %value, ptr addrspace(1) %to
      ret void
    })";
  SMDiagnostic Diagnostic;
  const std::unique_ptr<Module> Input = parseIR(MemoryBufferRef(Text, "copy.ll"), Diagnostic, Context);
  TranslatorOpts Opts = sufficient();
  Opts.setAllowedToUseExtension(ExtensionID::SPV_INTEL_bfloat16_conversion);
  assert(contains(written(*Input, Opts), "needs the extension SPV_KHR_bfloat16"));
  Opts.setOption("emulate", "bfloat16-type");
  assert(isSpirvBinary(written(*Input, Opts)));
}

static std::string refusalToLoad(const Module &Broken) {
  std::string Bitcode, Message;
  raw_string_ostream Stream(Bitcode);
  WriteBitcodeToFile(Broken, Stream);
  LLVMContext Context;
  assert(!SPIRV::detail::load(Stream.str(), Context, Message));
  return Message;
}

// The library should write no broken IR, so these are made here. They have debug information, with which LLVM aborts.
static void checkBrokenModules(const Module &Input) {
  std::unique_ptr<Module> Broken = CloneModule(Input);
  for (Instruction &Sum : Broken->getFunction("widen")->front())
    if (Sum.getOpcode() == Instruction::Add)
      Sum.setOperand(0, &Sum);
  assert(contains(refusalToLoad(*Broken), "their own value"));

  Broken = CloneModule(Input);
  Function *Lane = Broken->getFunction("llvm.genx.GenISA.simdLaneId");
  new GlobalVariable(*Broken, Lane->getType(), true, GlobalValue::ExternalLinkage, Lane, "address");
  assert(contains(refusalToLoad(*Broken), "the address of the intrinsic"));
}

static void checkTargetTypes() {
  const SPIRV::detail::Call Pipe(SPIRV_TRANSLATE_TO_SPIRV, R"(target triple = "spir64"
    define spir_kernel void @drain(target("spirv.Pipe", 0) %pipe) {
      ret void
    })");
  const char *Expected = LLVM_VERSION_MAJOR < 16 ? "help: LLVM 15 has no target types" : "@drain(target(";
  assert(contains(read(Pipe.output().str(), sufficient()), Expected));
}

static void checkReading(const std::string &Spirv) {
  TranslatorOpts Opts = sufficient();
  std::string Text = read(Spirv, Opts);
  assert(contains(Text, "__builtin_spirv_ConvertE4M3ToFP16EXT") && contains(Text, "@_Z13get_global_idj"));
  assert(contains(Text, "store i32 41,") && !contains(Text, "kernel_arg_name"));
  assert(contains(Text, "!DILocation(line: 12") == (LLVM_VERSION_MAJOR >= 19));

  Opts.setDesiredBIsRepresentation(BIsRepresentation::SPIRVFriendlyIR);
  Opts.setSpecConst(7, 99);
  Opts.enableGenArgNameMD();
  Text = read(Spirv, Opts);
  assert(contains(Text, "__spirv_BuiltInGlobalInvocationId"));
  assert(contains(Text, "store i32 99,") && contains(Text, "kernel_arg_name"));

  std::istringstream Input(Spirv);
  std::vector<SpecConstInfoTy> Constants;
  assert(getSpecConstInfo(Input, Constants) && Constants.size() == 2);
#if LLVM_VERSION_MAJOR >= 16
  assert(Constants[0].ID == 7 && Constants[0].Size == 4 && Constants[0].Type == "i32" && Constants[1].Type == "f32");
#else
  assert(Constants[0].first == 7 && Constants[0].second == 4);
#endif
}

static void checkRefusals(Module &Input, const std::string &Spirv) {
  assert(contains(read(Spirv, TranslatorOpts()), "SPV_EXT_float8, which is not allowed"));
  for (const std::string &Bad : {std::string(), std::string("define void @f()"), Spirv.substr(0, 30)}) {
    assert(contains(read(Bad, sufficient()), "error: "));
    std::istringstream Stream(Bad);
    std::vector<SpecConstInfoTy> Constants;
    assert(!getSpecConstInfo(Stream, Constants));
  }

  TranslatorOpts Opts = sufficient();
  Opts.setBuiltinFormat(BuiltinFormat::Global);
  Opts.setReplaceLLVMFmulAddWithOpenCLMad(false);
  assert(contains(read(Spirv, Opts), "setBuiltinFormat") && contains(written(Input, Opts), "FmulAdd"));
  assert(contains(written(Input, TranslatorOpts(static_cast<VersionNumber>(0))), "not a version"));

  std::ofstream Closed;
  std::string Message;
  assert(!writeSpirv(&Input, sufficient(), Closed, Message) && contains(Message, "stream"));
  assert(!writeSpirv(nullptr, Closed, Message));
}

#if LLVM_VERSION_MAJOR >= 16
// The numbers are those of the SPIR-V specification.
static void checkReport(std::string Spirv) {
  for (int Order = 0; Order < 2; ++Order) {
    std::istringstream Input(Spirv);
    const SPIRVModuleReport Report = getSpirvReport(Input).value();
    assert(Report.Version == VersionNumber::SPIRV_1_4 && Report.AddrModel == 2 && Report.MemoryModel == 2);
    const SPIRVModuleTextReport Text = formatSpirvReport(Report);
    assert(Text.Version == "1.4" && Text.AddrModel == "Physical64" && Text.MemoryModel == "OpenCL");
    assert(Text.Capabilities.at(find(Report.Capabilities, 4212u) - Report.Capabilities.begin()) == "Float8EXT");
    assert(Text.Extensions == std::vector<std::string>{"SPV_EXT_float8"});
    for (auto Word = Spirv.begin(); Word != Spirv.end(); Word += 4)
      std::reverse(Word, Word + 4);
  }
  std::istringstream Damaged(Spirv.substr(0, 30));
  int Code = 0;
  assert(!getSpirvReport(Damaged, Code) && contains(getErrorMessage(Code), "damaged"));
}
#endif

int main(int argc, char **argv) {
  assert(argc == 3);
  LLVMContext Context;
  SMDiagnostic Diagnostic;
  const std::unique_ptr<Module> Input = parseIRFile(argv[1], Diagnostic, Context);
  const std::string Spirv = written(*Input, sufficient());
  std::ofstream(argv[2], std::ios::binary) << Spirv;
  assert(isSpirvBinary(Spirv));
  checkRefusals(*Input, Spirv);
  checkWriting(*Input, Spirv);
  checkOwnExtensions(*Input);
  checkTritonsBFloat(Context);
  checkReading(Spirv);
  checkBrokenModules(*Input);
  checkTargetTypes();
#if LLVM_VERSION_MAJOR >= 16
  checkReport(Spirv);
#endif
}
