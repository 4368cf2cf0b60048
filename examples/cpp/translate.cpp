// Translates a file of LLVM IR to SPIR-V and back through LLVMSPIRVLib.h, and prints the IR that comes back.
#include <LLVMSPIRVLib.h>
#include <llvm/IRReader/IRReader.h>
#include <llvm/Support/SourceMgr.h>

#include <sstream>

int main(int argc, char **argv) {
  llvm::LLVMContext Context;
  llvm::SMDiagnostic Diagnostic;
  const std::unique_ptr<llvm::Module> Input = llvm::parseIRFile(argc > 1 ? argv[1] : "-", Diagnostic, Context);
  if (!Input) {
    Diagnostic.print(argv[0], llvm::errs());
    return 1;
  }

  SPIRV::TranslatorOpts Opts(SPIRV::VersionNumber::SPIRV_1_4);
  Opts.enableAllExtensions();
  std::stringstream Spirv;
  std::string Message;
  llvm::Module *Back = nullptr;
  if (!llvm::writeSpirv(Input.get(), Opts, Spirv, Message) || !llvm::readSpirv(Context, Opts, Spirv, Back, Message)) {
    llvm::errs() << "error: " << Message << '\n';
    return 1;
  }
  llvm::outs() << *std::unique_ptr<llvm::Module>(Back);
}
