# make bench [ROWS='raymarch gradient'] [REPEATS=3] [FRAMES=N] [SIZE=WxH] [LISTINGS=FOLDER]
# make listings LISTINGS=FOLDER
BENCH_FLAGS = $(if $(REPEATS),--repeats $(REPEATS)) $(if $(FRAMES),--frames $(FRAMES)) \
	$(if $(SIZE),--size $(SIZE)) $(if $(LISTINGS),--listings $(LISTINGS)) $(ROWS)

.PHONY: bench bench-live bench-packages listings
bench: all $(BUILD)/plainpipe
	@python3 -u tools/bench/bench.py --build $(BUILD) $(BENCH_FLAGS)

bench-live: $(BUILD)/live
	$< auto
	$< cpu

$(BUILD)/live: bench/live.c $(BUILD)/libshadervid.a
	$(call say,CC)
	$(Q)$(CC) -Ilib/include $(CFLAGS) $(LDFLAGS) $^ $(LIBS) -o $@

bench-packages:
	@tools/packages.sh install bench

$(BUILD)/plainpipe: bench/plainpipe.c | bench-packages
	$(call say,CC)
	@mkdir -p $(@D)
	$(Q)$(CC) -O2 $< -o $@ -lEGL -lGLESv2

listings: all
	$(if $(LISTINGS),,$(error Name the folder of 01.frag to 30.frag: make listings LISTINGS=FOLDER))
	@python3 -u tools/bench/listings.py $(BUILD)/shadervid $(LISTINGS)
