# The program that lets glslang judge the front end's types, for `make test` and `make corpus`.
TEST_PROGRAMS += $(BUILD)/assert_types

$(BUILD)/assert_types: tests/types/assert_types.c $(BUILD)/internal.a
	$(call say,CC)
	$(Q)$(CC) $(LIB_FLAGS) $(WARNINGS) $(CFLAGS) $(LDFLAGS) $^ $(LIBS) -o $@
