// The interface of the Khronos translator's library, over spirv-translate's C API.
//
// Modules cross that API as bitcode, so one build of the library serves every LLVM from 15 to 23. A client links its own
// LLVM, with the components `bitreader` and `bitwriter`. No function exits, prints or throws: a refusal is `false` and a
// message.
#ifndef SPIRV_TRANSLATE_LLVMSPIRVLIB_H
#define SPIRV_TRANSLATE_LLVMSPIRVLIB_H

#include "LLVMSPIRVOpts.h"
#include "SPIRVTranslateDetail.h"

#include <llvm/Bitcode/BitcodeWriter.h>
#include <llvm/IR/Module.h>
#include <llvm/Support/raw_ostream.h>

#include <iostream>
#include <string>
#include <vector>

namespace SPIRV {
inline namespace SPIRV_TRANSLATE_NAMESPACE {

/// Whether `Bytes` start as a SPIR-V module does.
inline bool isSpirvBinary(const std::string &Bytes) { return detail::Words(Bytes).areSpirv(); }

// The Khronos library has no report for LLVM 15.
#if LLVM_VERSION_MAJOR >= 16

/// What a module declares, with enumerants as the specification numbers them.
struct SPIRVModuleReport {
  VersionNumber Version;
  uint32_t MemoryModel;
  uint32_t AddrModel;
  std::vector<std::string> Extensions;
  std::vector<std::string> ExtendedInstructionSets;
  std::vector<uint32_t> Capabilities;

  /// Not for clients: the names of the numbers that the module has, for `formatSpirvReport`.
  struct {
    std::map<uint32_t, std::string> MemoryModels, AddressingModels, Capabilities;
  } Names;
};

/// The same, with enumerants by name.
struct SPIRVModuleTextReport {
  std::string Version;
  std::string MemoryModel;
  std::string AddrModel;
  std::vector<std::string> Extensions;
  std::vector<std::string> ExtendedInstructionSets;
  std::vector<std::string> Capabilities;
};

/// Reads a module's report. `Code` becomes a `spirv_translate_status`, which is 0 for a success.
inline std::optional<SPIRVModuleReport> getSpirvReport(std::istream &Input, int &Code) {
  const std::string Module = detail::readAll(Input);
  llvm::json::Object Found;
  if ((Code = detail::inspect(Module, Found)) != SPIRV_TRANSLATE_OK)
    return std::nullopt;
  SPIRVModuleReport Report{};
  Report.Extensions = detail::namesIn(*Found.getArray("extensions"));
  for (const llvm::json::Value &Set : *Found.getArray("instruction_sets"))
    Report.ExtendedInstructionSets.push_back(Set.getAsString()->str());

  // The library has checked the lengths of the instructions. It lists each capability once, in the module's order.
  enum : uint32_t { VersionWord = 1, HeaderWords = 5, OpMemoryModel = 14, OpCapability = 17 };
  const std::vector<std::string> Capabilities = detail::namesIn(*Found.getArray("capabilities"));
  const detail::Words Words(Module);
  Report.Version = static_cast<VersionNumber>(Words[VersionWord]);
  for (size_t At = HeaderWords; At < Words.size(); At += Words[At] >> 16) {
    const uint32_t Opcode = Words[At] & 0xffff;
    if (Opcode == OpCapability && !Report.Names.Capabilities.count(Words[At + 1])) {
      Report.Names.Capabilities[Words[At + 1]] = Capabilities[Report.Capabilities.size()];
      Report.Capabilities.push_back(Words[At + 1]);
    } else if (Opcode == OpMemoryModel) {
      Report.AddrModel = Words[At + 1];
      Report.MemoryModel = Words[At + 2];
      Report.Names.AddressingModels[Report.AddrModel] = Found.getString("addressing_model")->str();
      Report.Names.MemoryModels[Report.MemoryModel] = Found.getString("memory_model")->str();
    }
  }
  return Report;
}

inline std::optional<SPIRVModuleReport> getSpirvReport(std::istream &Input) {
  int Code;
  return getSpirvReport(Input, Code);
}

/// Names the enumerants of a report. One that the module did not have stays a number.
inline SPIRVModuleTextReport formatSpirvReport(const SPIRVModuleReport &Report) {
  const auto NameOf = [](const std::map<uint32_t, std::string> &Names, uint32_t Number) {
    return Names.count(Number) ? Names.at(Number) : std::to_string(Number);
  };
  SPIRVModuleTextReport Text;
  Text.Version = formatVersionNumber(Report.Version);
  Text.MemoryModel = NameOf(Report.Names.MemoryModels, Report.MemoryModel);
  Text.AddrModel = NameOf(Report.Names.AddressingModels, Report.AddrModel);
  Text.Extensions = Report.Extensions;
  Text.ExtendedInstructionSets = Report.ExtendedInstructionSets;
  for (uint32_t Capability : Report.Capabilities)
    Text.Capabilities.push_back(NameOf(Report.Names.Capabilities, Capability));
  return Text;
}

/// Describes a code from `getSpirvReport`. It is empty for a success, and for a number that is no code.
inline std::string getErrorMessage(int Code) {
  if (Code <= SPIRV_TRANSLATE_OK || Code > SPIRV_TRANSLATE_INTERNAL_ERROR)
    return "";
  const char *Cause = Code == SPIRV_TRANSLATE_MALFORMED ? "is damaged, or is not SPIR-V" : "cannot be read";
  return std::string("the module ") + Cause + "; `readSpirv` or `spirv-translate inspect` tells more";
}

#endif

} // namespace SPIRV_TRANSLATE_NAMESPACE
} // namespace SPIRV

namespace llvm {
inline namespace SPIRV_TRANSLATE_NAMESPACE {

/// Translates `Input`, which stays as it is. After a refusal, nothing has been written.
inline bool writeSpirv(Module *Input, const SPIRV::TranslatorOpts &Opts, std::ostream &Output, std::string &Message) {
  const auto Settings = SPIRV::detail::Settings::forWriting(Opts);
  if (!Settings.areHonoured(Message))
    return false;
  if (!Input) {
    Message = "the module is null";
    return false;
  }
  if (Error Unread = Input->materializeAll()) {
    Message = "LLVM cannot load the module: " + toString(std::move(Unread));
    return false;
  }
  SmallVector<char, 0> Bitcode;
  raw_svector_ostream Stream(Bitcode);
  WriteBitcodeToFile(*Input, Stream);
  const std::string &Name = Input->getModuleIdentifier();
  const SPIRV::detail::Call Translation(SPIRV_TRANSLATE_TO_SPIRV, Stream.str(), Settings.get(),
                                        Name.empty() ? nullptr : Name.c_str());
  if (!Translation.succeeded(Message))
    return false;
  if (!Output.write(Translation.output().data(), static_cast<std::streamsize>(Translation.output().size()))) {
    Message = "the stream did not take the whole module";
    return false;
  }
  return true;
}

/// Translates the rest of `Input` to a new module, which the caller owns. After a refusal, `Output` is null.
inline bool readSpirv(LLVMContext &Context, const SPIRV::TranslatorOpts &Opts, std::istream &Input, Module *&Output,
                      std::string &Message) {
  Output = nullptr;
  const auto Settings = SPIRV::detail::Settings::forReading(Opts);
  if (!Settings.areHonoured(Message))
    return false;
  const SPIRV::detail::Call Translation(SPIRV_TRANSLATE_TO_LLVM_BITCODE, SPIRV::detail::readAll(Input), Settings.get());
  if (!Translation.succeeded(Message))
    return false;
  Output = SPIRV::detail::load(Translation.output(), Context, Message).release();
  return Output != nullptr;
}

/// With every extension allowed.
inline bool writeSpirv(Module *Input, std::ostream &Output, std::string &Message) {
  SPIRV::TranslatorOpts Opts;
  Opts.enableAllExtensions();
  return writeSpirv(Input, Opts, Output, Message);
}

/// With every extension allowed.
inline bool readSpirv(LLVMContext &Context, std::istream &Input, Module *&Output, std::string &Message) {
  SPIRV::TranslatorOpts Opts;
  Opts.enableAllExtensions();
  return readSpirv(Context, Opts, Input, Output, Message);
}

/// A scalar specialisation constant: its `SpecId`, its size in bytes, and its type, such as "i1" or "f32".
#if LLVM_VERSION_MAJOR >= 16
struct SpecConstInfoTy {
  uint32_t ID;
  uint32_t Size;
  std::string Type;
};
#else
using SpecConstInfoTy = std::pair<uint32_t, uint32_t>;
#endif

/// Adds the specialisation constants of a module to `Constants`.
inline bool getSpecConstInfo(std::istream &Input, std::vector<SpecConstInfoTy> &Constants) {
  json::Object Report;
  if (SPIRV::detail::inspect(SPIRV::detail::readAll(Input), Report) != SPIRV_TRANSLATE_OK)
    return false;
  for (const json::Value &Entry : *Report.getArray("spec_constants")) {
    const json::Object &Constant = *Entry.getAsObject();
    const auto SpecId = static_cast<uint32_t>(*Constant.getInteger("spec_id"));
    const auto Width = static_cast<uint32_t>(*Constant.getInteger("width"));
    const uint32_t Size = (Width + 7) / 8;
#if LLVM_VERSION_MAJOR >= 16
    Constants.push_back({SpecId, Size, (*Constant.getBoolean("float") ? "f" : "i") + std::to_string(Width)});
#else
    Constants.emplace_back(SpecId, Size);
#endif
  }
  return true;
}

} // namespace SPIRV_TRANSLATE_NAMESPACE
} // namespace llvm

#endif
