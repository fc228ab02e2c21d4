# Inner loops over pixels, which GCC 12 vectorises only at -O3.
$(addprefix $(BUILD)/lib/output/,convert.o palette.o pixels.o): EXTRA_FLAGS := -O3
