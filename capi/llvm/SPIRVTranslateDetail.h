// How LLVMSPIRVLib.h calls the C API, and loads what that gives. Nothing here is for clients.
#ifndef SPIRV_TRANSLATE_DETAIL_H
#define SPIRV_TRANSLATE_DETAIL_H

#include "LLVMSPIRVOpts.h"
#include "spirv_translate.h"

#include <llvm/ADT/ArrayRef.h>
#include <llvm/ADT/STLExtras.h>
#include <llvm/ADT/StringExtras.h>
#include <llvm/Bitcode/BitcodeReader.h>
#include <llvm/IR/InstrTypes.h>
#include <llvm/IR/Module.h>
#include <llvm/IR/Verifier.h>
#include <llvm/Support/Endian.h>
#include <llvm/Support/Error.h>
#include <llvm/Support/JSON.h>
#include <llvm/Support/raw_ostream.h>

#include <istream>
#include <iterator>
#include <memory>

namespace SPIRV {
inline namespace SPIRV_TRANSLATE_NAMESPACE {
namespace detail {

/// The first LLVM that loads all the IR that the library writes.
constexpr int FirstFullReader = 19;

/// The name in `Names` that an enumerator numbers. The library refuses what stands for any other number.
template <typename Enum> const char *nameOf(Enum Value, llvm::ArrayRef<const char *> Names) {
  const size_t Index = static_cast<size_t>(Value);
  return Index < Names.size() ? Names[Index] : "(out of range)";
}

inline const char *extensionName(ExtensionID Extension) {
  static const char *const Names[] = {
      "(out of range)",
#define EXT(NAME) #NAME,
#include "LLVMSPIRVExtensions.inc"
#undef EXT
  };
  return nameOf(Extension, Names);
}

/// The C options that make a translation behave as `llvm-spirv` does. A setting that fails is reported by that
/// translation.
class Settings {
public:
  static Settings forWriting(const TranslatorOpts &Opts) {
    // As in llvm-spirv, a format brings its extension, and version 200 has every operation and type.
    const bool Is200 = Opts.DebugFormat == DebugInfoEIS::NonSemantic_Shader_DebugInfo_200;
    const bool IsNonSemantic = Is200 || Opts.DebugFormat == DebugInfoEIS::NonSemantic_Shader_DebugInfo_100;
    Settings Made(Opts, IsNonSemantic ? ",+SPV_KHR_non_semantic_info" : "");
    Made.set("debug-info",
             nameOf(Opts.DebugFormat, {"legacy", "ocl-100", "nonsemantic-shader-100", "nonsemantic-shader-200"}));
    Made.turn("debug-extras", Opts.WritesDebugExtras || Is200);
    Made.set("fp-contract", nameOf(Opts.Contraction, {"on", "off", "fast"}));
    Made.turn("keep-hints", true);
    Made.turn("promote-variables", Opts.PromotesVariables);
    Made.turn("preserve-argument-types", Opts.PreservesArgumentTypes);
    if (llvm::is_contained(Opts.IntrinsicPrefixes, ""))
      Made.set("allow-unknown-intrinsics", "");
    else if (!Opts.IntrinsicPrefixes.empty())
      Made.set("allow-unknown-intrinsics", llvm::join(Opts.IntrinsicPrefixes, ","));
    if (!Opts.WritesMad)
      Made.Unhonoured = "setReplaceLLVMFmulAddWithOpenCLMad(false)";
    if (Opts.UsesBackEnd)
      Made.Unhonoured = "setUseLLVMTarget(true)";
    Made.setOwn(Opts);
    return Made;
  }

  static Settings forReading(const TranslatorOpts &Opts) {
    Settings Made(Opts, "");
    Made.set("target-env", nameOf(Opts.CallNames, {"CL1.2", "CL2.0", "SPV-IR"}));
    // The libraries that define OpenCL C's builtins, such as PoCL's, take pointers.
    Made.turn("handles-as-pointers", Opts.CallNames != BIsRepresentation::SPIRVFriendlyIR);
    Made.turn("argument-names", Opts.WritesArgumentNames);
    Made.turn("code-section", Opts.UsesCodeSection);
    // Debug information is written in forms that an earlier LLVM crashes on.
    if (LLVM_VERSION_MAJOR < FirstFullReader)
      Made.set("debug-info", "none");
    Made.turn("unpacked", true);
    Made.turn("specialize", true);
    for (const auto &Constant : Opts.Constants)
      spirv_translate_options_specialize(Made.Options.get(), Constant.first, Constant.second);
    if (Opts.BuiltInVariables != BuiltinFormat::Function)
      Made.Unhonoured = "setBuiltinFormat(BuiltinFormat::Global)";
    Made.setOwn(Opts);
    return Made;
  }

  /// Whether the translation can go ahead.
  bool areHonoured(std::string &Message) const {
    if (Unhonoured)
      Message = std::string("the option `") + Unhonoured + "` is not supported\n   = help: leave it at its default";
    return !Unhonoured;
  }

  const spirv_translate_options *get() const { return Options.get(); }

private:
  Settings(const TranslatorOpts &Opts, const char *ImpliedExtensions) {
    std::string List = std::string(Opts.AllowsOtherExtensions ? "+all" : "-all") + ImpliedExtensions;
    for (const auto &Extension : Opts.Extensions)
      List.append(Extension.second ? ",+" : ",-").append(extensionName(Extension.first));
    for (const auto &Option : Opts.OwnOptions)
      if (Option.first == "ext")
        List.append(",").append(Option.second);
    set("ext", List);
    if (Opts.HighestVersion != VersionNumber::MaximumVersion)
      set("max-version", formatVersionNumber(Opts.HighestVersion));
    turn("preserve-auxdata", Opts.PreservesAuxData);
  }

  void set(const std::string &Name, const std::string &Value) {
    spirv_translate_options_set(Options.get(), Name.c_str(), Value.c_str());
  }
  void turn(const char *Name, bool On) { set(Name, On ? "true" : "false"); }
  void setOwn(const TranslatorOpts &Opts) {
    for (const auto &Option : Opts.OwnOptions)
      if (Option.first != "ext")
        set(Option.first, Option.second);
  }

  std::unique_ptr<spirv_translate_options, void (*)(spirv_translate_options *)> Options{spirv_translate_options_new(),
                                                                                        spirv_translate_options_free};
  const char *Unhonoured = nullptr;
};

/// One call of the library, and what came of it.
class Call {
public:
  Call(spirv_translate_target Target, llvm::StringRef Input, const spirv_translate_options *Options = nullptr,
       const char *Name = nullptr)
      : Result(spirv_translate_named(Target, Name, Input.data(), Input.size(), Options), spirv_translate_result_free) {}

  spirv_translate_status status() const { return spirv_translate_result_status(Result.get()); }

  bool succeeded(std::string &Message) const {
    if (status() != SPIRV_TRANSLATE_OK)
      Message = spirv_translate_result_error(Result.get());
    return status() == SPIRV_TRANSLATE_OK;
  }

  llvm::StringRef output() const {
    return {static_cast<const char *>(spirv_translate_result_data(Result.get())),
            spirv_translate_result_size(Result.get())};
  }

private:
  std::unique_ptr<spirv_translate_result, void (*)(spirv_translate_result *)> Result;
};

/// What is wrong with a module whose functions are loaded, or else nothing.
inline std::string faultsOf(const llvm::Module &Lazy) {
  std::string Faults;
  llvm::raw_string_ostream Stream(Faults);
  llvm::verifyModule(Lazy, &Stream);
  // The verifier leaves out this rule until the whole module is loaded.
  for (const llvm::Function &Callee : Lazy) {
    const auto IsCall = [](const llvm::Use &Use) {
      const auto *Call = llvm::dyn_cast<llvm::CallBase>(Use.getUser());
      return Call && Call->isCallee(&Use);
    };
    if (Callee.isIntrinsic() && !llvm::all_of(Callee.materialized_uses(), IsCall))
      Stream << "the address of the intrinsic " << Callee.getName() << " is taken\n";
  }
  return Stream.str();
}

/// Loads bitcode that passes LLVM's verifier. Otherwise it gives null, and sets `Message`.
inline std::unique_ptr<llvm::Module> load(llvm::StringRef Bitcode, llvm::LLVMContext &Context, std::string &Message) {
  const auto Refuse = [&](const std::string &Cause, const char *Help) {
    Message = "LLVM " LLVM_VERSION_STRING " cannot load the translated module: " + llvm::StringRef(Cause).rtrim().str() +
              "\n   = help: " + Help;
    return nullptr;
  };
  const char *const Remedy = LLVM_VERSION_MAJOR < FirstFullReader
                                 ? "this LLVM may be too old for it; build against LLVM 19 or later"
                                 : "if the fault is in debug information, call `setOption(\"debug-info\", \"none\")`; "
                                   "if the SPIR-V is valid, report this to spirv-translate";
  const char *const NoTargetTypes = "LLVM 15 has no target types, which pipes, queues, sampled images and the images of "
                                    "SPV-IR need; build against LLVM 19 or later";

  auto Lazy = llvm::getLazyBitcodeModule(llvm::MemoryBufferRef(Bitcode, ""), Context);
  if (!Lazy)
    return Refuse(llvm::toString(Lazy.takeError()), LLVM_VERSION_MAJOR < 16 ? NoTargetTypes : Remedy);
  llvm::Module &Loaded = **Lazy;
  for (llvm::Function &Function : Loaded)
    if (llvm::Error Unread = Function.materialize())
      return Refuse(llvm::toString(std::move(Unread)), Remedy);
  // The last step of loading aborts the process if a module with debug information is broken, so this comes first.
  const std::string Faults = faultsOf(Loaded);
  if (!Faults.empty())
    return Refuse(Faults, Remedy);
  if (llvm::Error Unread = Loaded.materializeAll())
    return Refuse(llvm::toString(std::move(Unread)), Remedy);
  return std::move(*Lazy);
}

inline std::string readAll(std::istream &Stream) {
  return {std::istreambuf_iterator<char>(Stream), std::istreambuf_iterator<char>()};
}

/// The words of a module, in either order of bytes.
class Words {
public:
  explicit Words(llvm::StringRef Module) : Bytes(Module) {}

  bool areSpirv() const {
    return size() > 0 && (isLittleEndian() || llvm::support::endian::read32be(Bytes.data()) == Magic);
  }
  size_t size() const { return Bytes.size() / sizeof(uint32_t); }
  uint32_t operator[](size_t Index) const {
    const char *Word = Bytes.data() + Index * sizeof(uint32_t);
    return isLittleEndian() ? llvm::support::endian::read32le(Word) : llvm::support::endian::read32be(Word);
  }

private:
  enum : uint32_t { Magic = 0x07230203 };
  bool isLittleEndian() const { return llvm::support::endian::read32le(Bytes.data()) == Magic; }

  llvm::StringRef Bytes;
};

/// Sets `Report` to the library's report on a SPIR-V module.
inline spirv_translate_status inspect(llvm::StringRef Module, llvm::json::Object &Report) {
  // The library would take LLVM IR too.
  if (!Words(Module).areSpirv())
    return SPIRV_TRANSLATE_MALFORMED;
  const Call Inspection(SPIRV_TRANSLATE_INSPECT, Module);
  if (Inspection.status() != SPIRV_TRANSLATE_OK)
    return Inspection.status();
  llvm::Expected<llvm::json::Value> Parsed = llvm::json::parse(Inspection.output());
  if (!Parsed) {
    llvm::consumeError(Parsed.takeError());
    return SPIRV_TRANSLATE_INTERNAL_ERROR;
  }
  Report = std::move(*Parsed->getAsObject());
  return SPIRV_TRANSLATE_OK;
}

/// The `name` of each entry of one of a report's lists.
inline std::vector<std::string> namesIn(const llvm::json::Array &List) {
  std::vector<std::string> Names;
  for (const llvm::json::Value &Entry : List)
    Names.push_back(Entry.getAsObject()->getString("name")->str());
  return Names;
}

} // namespace detail
} // namespace SPIRV_TRANSLATE_NAMESPACE
} // namespace SPIRV

#endif
