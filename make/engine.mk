# What the native engine links: glslang, and LLVM if it is there. `make LLVM_CONFIG=` does without,
# which leaves the interpreter and Mesa.
LLVM_CONFIG ?= llvm-config
LLVM_LIBS := $(if $(LLVM_CONFIG),$(shell $(LLVM_CONFIG) --link-shared --ldflags --libs 2>/dev/null))
JIT := lib/device/native/jit
ifeq ($(LLVM_LIBS),)
LEFT_OUT := $(filter-out $(JIT)/absent.c $(JIT)/isa.c,$(wildcard $(JIT)/*.c))
else
LEFT_OUT := $(JIT)/absent.c
LIB_FLAGS += -isystem $(shell $(LLVM_CONFIG) --includedir)
endif

GLSLANG_LIBS ?= -lglslang-default-resource-limits \
	$(or $(shell pkg-config --libs glslang 2>/dev/null),-lglslang) -lstdc++
LIBS += $(GLSLANG_LIBS) $(LLVM_LIBS)

# Every CPU must give the same bits, so the C compiler may fuse nothing.
LIB_FLAGS += -ffp-contract=off
