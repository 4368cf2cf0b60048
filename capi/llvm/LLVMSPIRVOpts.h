// The options of a translation, under the names and with the defaults that the Khronos translator has for them.
#ifndef SPIRV_TRANSLATE_LLVMSPIRVOPTS_H
#define SPIRV_TRANSLATE_LLVMSPIRVOPTS_H

#include <llvm/ADT/SmallVector.h>
#include <llvm/ADT/StringRef.h>
#include <llvm/Config/llvm-config.h>

#include <cstdint>
#include <map>
#include <string>
#include <utility>
#include <vector>

// LLVM 15 is the last that its clients may compile as C++14.
#if LLVM_VERSION_MAJOR >= 16
#include <optional>
#endif

// An inline namespace keeps these symbols apart from those of the Khronos library, and from those of a client of another
// LLVM, where one process loads both.
#define SPIRV_TRANSLATE_PASTE(PREFIX, NUMBER) PREFIX##NUMBER
#define SPIRV_TRANSLATE_JOIN(PREFIX, NUMBER) SPIRV_TRANSLATE_PASTE(PREFIX, NUMBER)
#define SPIRV_TRANSLATE_NAMESPACE SPIRV_TRANSLATE_JOIN(spirv_translate_for_llvm_, LLVM_VERSION_MAJOR)

namespace SPIRV {
inline namespace SPIRV_TRANSLATE_NAMESPACE {

/// A version of SPIR-V, as the header of a module has it.
enum class VersionNumber : uint32_t {
  SPIRV_1_0 = 0x10000,
  SPIRV_1_1 = 0x10100,
  SPIRV_1_2 = 0x10200,
  SPIRV_1_3 = 0x10300,
  SPIRV_1_4 = 0x10400,
  SPIRV_1_5 = 0x10500,
  SPIRV_1_6 = 0x10600,
  MinimumVersion = SPIRV_1_0,
  MaximumVersion = SPIRV_1_6,
};

inline bool isSPIRVVersionKnown(VersionNumber Version) {
  const bool HasOnlyMajorAndMinor = (static_cast<uint32_t>(Version) & 0xff) == 0;
  return HasOnlyMajorAndMinor && VersionNumber::MinimumVersion <= Version && Version <= VersionNumber::MaximumVersion;
}
inline bool isSPIRVVersionKnown(uint32_t Word) { return isSPIRVVersionKnown(static_cast<VersionNumber>(Word)); }

/// Such as "1.4", or else "unknown".
inline std::string formatVersionNumber(uint32_t Word) {
  return isSPIRVVersionKnown(Word) ? "1." + std::to_string(Word >> 8 & 0xff) : "unknown";
}
inline std::string formatVersionNumber(VersionNumber Version) {
  return formatVersionNumber(static_cast<uint32_t>(Version));
}

/// The numbers mean nothing, and may change with each release.
enum class ExtensionID : uint32_t {
  First,
#define EXT(NAME) NAME,
#include "LLVMSPIRVExtensions.inc"
#undef EXT
  Last,
};

/// How LLVM IR names a call that stands for a SPIR-V instruction.
enum class BIsRepresentation : uint32_t { OpenCL12, OpenCL20, SPIRVFriendlyIR };

/// Whether a runtime may fuse floating-point operations: where the IR allows it, never, or always.
enum class FPContractMode : uint32_t { On, Off, Fast };

/// The format of debug information in SPIR-V.
enum class DebugInfoEIS : uint32_t {
  SPIRV_Debug,
  OpenCL_DebugInfo_100,
  NonSemantic_Shader_DebugInfo_100,
  NonSemantic_Shader_DebugInfo_200,
};

/// How LLVM IR reads a built-in variable.
enum class BuiltinFormat : uint32_t { Function, Global };

/// What the Khronos library does after an error. This one always returns `false`.
enum class SPIRVDbgErrorHandlingKinds { Abort, Exit, Ignore };

namespace detail {
class Settings;
}

/// A setter cannot fail. A translation fails if it cannot honour an option that bears on its direction.
class TranslatorOpts {
public:
#if LLVM_VERSION_MAJOR >= 16
  /// An extension without a value is as one that is not listed.
  using ExtensionsStatusMap = std::map<ExtensionID, std::optional<bool>>;
#else
  using ExtensionsStatusMap = std::map<ExtensionID, bool>;
#endif
  using ArgList = llvm::SmallVector<llvm::StringRef, 4>;

  /// Any version, and no extension.
  TranslatorOpts() = default;
  TranslatorOpts(VersionNumber Highest, const ExtensionsStatusMap &Listed = {}) : HighestVersion(Highest) {
    for (const auto &Entry : Listed)
      if (Entry.second == true || Entry.second == false)
        Extensions[Entry.first] = Entry.second == true;
  }

  // Both ways. They bound what is written, and what is read.

  VersionNumber getMaxVersion() const { return HighestVersion; }
  bool isAllowedToUseVersion(VersionNumber Version) const { return Version <= HighestVersion; }

  /// As `--spirv-ext=+all`.
  void enableAllExtensions() {
    Extensions.clear();
    AllowsOtherExtensions = true;
  }
  /// An extension that has been forbidden by name stays so.
  void setAllowedToUseExtension(ExtensionID Extension, bool Allow = true) {
    Extensions.emplace(Extension, true).first->second &= Allow;
  }
  bool isAllowedToUseExtension(ExtensionID Extension) const {
    return Extensions.count(Extension) ? Extensions.at(Extension) : AllowsOtherExtensions;
  }

  void setPreserveAuxData(bool On) { PreservesAuxData = On; }
  bool preserveAuxData() const { return PreservesAuxData; }

  void setErrorHandlingKind(SPIRVDbgErrorHandlingKinds) {}

  // To SPIR-V.

  void setMemToRegEnabled(bool On) { PromotesVariables = On; }
  bool isSPIRVMemToRegEnabled() const { return PromotesVariables; }

  void setFPContractMode(FPContractMode Mode) { Contraction = Mode; }
  FPContractMode getFPContractMode() const { return Contraction; }

  /// Intrinsics that have no translation become imports if they start with one of these. The empty one allows all.
  void setSPIRVAllowUnknownIntrinsics(const ArgList &Prefixes) {
    IntrinsicPrefixes.clear();
    for (llvm::StringRef Prefix : Prefixes)
      IntrinsicPrefixes.push_back(Prefix.str());
  }
  bool isSPIRVAllowUnknownIntrinsicsEnabled() const { return !IntrinsicPrefixes.empty(); }

  void setDebugInfoEIS(DebugInfoEIS Format) { DebugFormat = Format; }
  DebugInfoEIS getDebugInfoEIS() const { return DebugFormat; }

  void setAllowExtraDIExpressionsEnabled(bool On) { WritesDebugExtras = On; }
  bool allowExtraDIExpressions() const { return WritesDebugExtras; }

  void setPreserveOCLKernelArgTypeMetadataThroughString(bool On) { PreservesArgumentTypes = On; }
  bool shouldPreserveOCLKernelArgTypeMetadataThroughString() const { return PreservesArgumentTypes; }

  /// Only `true` is honoured.
  void setReplaceLLVMFmulAddWithOpenCLMad(bool On) { WritesMad = On; }
  bool shouldReplaceLLVMFmulAddWithOpenCLMad() const { return WritesMad; }

  /// Only `false` is honoured.
  void setUseLLVMTarget(bool On) { UsesBackEnd = On; }
  bool getUseLLVMTarget() const { return UsesBackEnd; }

  // To LLVM IR.

  void setDesiredBIsRepresentation(BIsRepresentation Names) { CallNames = Names; }
  BIsRepresentation getDesiredBIsRepresentation() const { return CallNames; }

  /// Gives a specialisation constant a bit pattern in place of its default.
  void setSpecConst(uint32_t SpecId, uint64_t Bits) { Constants[SpecId] = Bits; }
  bool getSpecializationConstant(uint32_t SpecId, uint64_t &Bits) const {
    if (!Constants.count(SpecId))
      return false;
    Bits = Constants.at(SpecId);
    return true;
  }

  void setGenKernelArgNameMDEnabled(bool On) { WritesArgumentNames = On; }
  void enableGenArgNameMD() { WritesArgumentNames = true; }
  bool isGenArgNameMDEnabled() const { return WritesArgumentNames; }

  void setEmitFunctionPtrAddrSpace(bool On) { UsesCodeSection = On; }
  bool shouldEmitFunctionPtrAddrSpace() const { return UsesCodeSection; }

  /// Only `Function` is honoured.
  void setBuiltinFormat(BuiltinFormat Format) { BuiltInVariables = Format; }
  BuiltinFormat getBuiltinFormat() const { return BuiltInVariables; }

  /// Not in the Khronos interface: sets an option of spirv_translate.h, such as "emulate", after all the others.
  /// "ext" goes on from the extensions that are allowed so far.
  void setOption(std::string Name, std::string Value) { OwnOptions.emplace_back(std::move(Name), std::move(Value)); }

private:
  friend class detail::Settings;

  VersionNumber HighestVersion = VersionNumber::MaximumVersion;
  std::map<ExtensionID, bool> Extensions;
  bool AllowsOtherExtensions = false;
  bool PreservesAuxData = false;
  bool PromotesVariables = false;
  FPContractMode Contraction = FPContractMode::On;
  std::vector<std::string> IntrinsicPrefixes;
  DebugInfoEIS DebugFormat = DebugInfoEIS::OpenCL_DebugInfo_100;
  bool WritesDebugExtras = false;
  bool PreservesArgumentTypes = false;
  bool WritesMad = true;
  bool UsesBackEnd = false;
  BIsRepresentation CallNames = BIsRepresentation::OpenCL12;
  std::map<uint32_t, uint64_t> Constants;
  bool WritesArgumentNames = false;
  bool UsesCodeSection = false;
  BuiltinFormat BuiltInVariables = BuiltinFormat::Function;
  std::vector<std::pair<std::string, std::string>> OwnOptions;
};

} // namespace SPIRV_TRANSLATE_NAMESPACE
} // namespace SPIRV

#endif
