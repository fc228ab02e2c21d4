#include "device/native/jit/jit.h"

#include "base/text.h"
#include "device/native/jit/module.h"
#include "device/native/jit/object.h"

#include <llvm-c/BitWriter.h>
#include <llvm-c/LLJIT.h>
#include <llvm-c/Transforms/PassBuilder.h>
#include <llvm/Config/llvm-config.h>

/* The IR is already folded, shared and hoisted, and more passes only take more time. */
#define PASSES "mem2reg,instsimplify,adce"

const char *jit_version(void) { return "LLVM " LLVM_VERSION_STRING; }

static void start_llvm(void) {
    LLVMInitializeNativeTarget();
    LLVMInitializeNativeAsmPrinter();
}

/* The arena owns what LLVM makes, so that a rejection between two of its calls loses nothing. */
static void dispose_context(void *object) { LLVMContextDispose(object); }
static void dispose_machine(void *object) { LLVMDisposeTargetMachine(object); }
static void dispose_buffer(void *object) { LLVMDisposeMemoryBuffer(object); }
static void dispose_message(void *object) { LLVMDisposeMessage(object); }
static void dispose_error_message(void *object) { LLVMDisposeErrorMessage(object); }
static void dispose_jit(void *object) { LLVMConsumeError(LLVMOrcDisposeLLJIT(object)); }

static void check(Arena *arena, LLVMErrorRef error) {
    if (!error) return;
    void **message = arena_defer(arena, dispose_error_message);
    *message = LLVMGetErrorMessage(error);
    reject(arena, SV_DEVICE,
           "LLVM cannot make the shader's code ready to run: %s\nIf this system forbids executable "
           "memory, --device reference needs none.",
           (const char *)*message);
}

static Bytes bytes_of(LLVMMemoryBufferRef buffer) {
    return (Bytes){LLVMGetBufferStart(buffer), LLVMGetBufferSize(buffer)};
}

static Bytes compile_module(Arena *arena, LLVMModuleRef module, const IsaRow *isa) {
    void **message = arena_defer(arena, dispose_message);
    void **machine = arena_defer(arena, dispose_machine),
         **object = arena_defer(arena, dispose_buffer);
    LLVMTargetRef target = NULL;
    if (LLVMGetTargetFromTriple(isa->triple, &target, (char **)message))
        reject(arena, SV_DEVICE, "LLVM cannot compile for %s: %s", isa->name,
               (const char *)*message);
    *machine = LLVMCreateTargetMachine(target, isa->triple, isa->cpu, isa->features,
                                       LLVMCodeGenLevelLess, LLVMRelocPIC, LLVMCodeModelSmall);
    LLVMTargetDataRef layout = LLVMCreateTargetDataLayout(*machine);
    LLVMSetModuleDataLayout(module, layout);
    LLVMDisposeTargetData(layout);
    LLVMPassBuilderOptionsRef options = LLVMCreatePassBuilderOptions();
    LLVMErrorRef error = LLVMRunPasses(module, PASSES, *machine, options);
    LLVMDisposePassBuilderOptions(options);
    check(arena, error);
    if (LLVMTargetMachineEmitToMemoryBuffer(*machine, module, LLVMObjectFile, (char **)message,
                                            (LLVMMemoryBufferRef *)object))
        reject(arena, SV_DEVICE, "LLVM cannot compile the shader: %s", (const char *)*message);
    return bytes_of(*object);
}

/* The module itself is the key, so that no change to the engine can meet stale code. */
static Bytes object_for(Arena *arena, LLVMModuleRef module, const IsaRow *isa) {
    void **bitcode = arena_defer(arena, dispose_buffer);
    *bitcode = LLVMWriteBitcodeToMemoryBuffer(module);
    const CacheKey key = cache_key(
        arena, text_format(arena, "%s %s %s %s", jit_version(), isa->cpu, isa->features, PASSES),
        bytes_of(*bitcode));
    Bytes object = cache_find(arena, &key);
    if (!object.at) cache_keep(arena, &key, object = compile_module(arena, module, isa));
    return object;
}

MachineObject jit_object(Arena *arena, const Kernel *kernel, Isa isa, int gang) {
    void **context = arena_defer(arena, dispose_context);
    *context = LLVMContextCreate();
    LLVMModuleRef module = LLVMModuleCreateWithNameInContext("", *context);
    LLVMSetTarget(module, isa_rows[isa].triple);
    const int planes = emit_kernel(arena, module, kernel, isa, gang);
    return (MachineObject){object_for(arena, module, &isa_rows[isa]), planes};
}

static GangFunction *load(Arena *keep, Bytes object) {
    void **jit = arena_defer(keep, dispose_jit);
    check(keep, LLVMOrcCreateLLJIT((LLVMOrcLLJITRef *)jit, NULL));
    check(keep, LLVMOrcLLJITAddObjectFile(
                    *jit, LLVMOrcLLJITGetMainJITDylib(*jit),
                    LLVMCreateMemoryBufferWithMemoryRangeCopy(object.at, object.size, "")));
    LLVMOrcExecutorAddress address = 0;
    check(keep, LLVMOrcLLJITLookup(*jit, &address, ENTRY_NAME));
    return (GangFunction *)(uintptr_t)address; /* NOLINT(performance-no-int-to-ptr) */
}

MachineCode jit_compile(Arena *keep, const Kernel *kernel, Isa isa, int gang) {
    static pthread_once_t once = PTHREAD_ONCE_INIT;
    pthread_once(&once, start_llvm);
    Arena *scratch = arena_child(keep);
    const MachineObject object = jit_object(scratch, kernel, isa, gang);
    const MachineCode code = {load(keep, object.bytes), gang, object.planes};
    arena_free(scratch);
    return code;
}
