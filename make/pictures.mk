# `make pictures` renders docs/images/, and `make sample-media` the samples' pictures and sound.
# The results are committed, so nothing else depends on these targets. The sound needs ffmpeg.
RENDER := $(BUILD)/shadervid --quiet --strict
IMAGES := docs/images
PRELUDE_FIGURES := shapes curves combining space noise clocks easing color
TUTORIAL_FIGURES := circle field head face
# Each sample, and the moment that its picture shows.
SAMPLE_STILLS := rick@2.7 doodle@0 blob@0.7 snake@5.5 breathe@0 spectrum@1.48 \
	gimbal@0 halftone@0 burn@3 title@1.75

.PHONY: pictures sample-media

pictures: $(BUILD)/shadervid
	$(RENDER) samples/rick.frag --size 432x243 --fps 12.5 -o $(IMAGES)/rick.gif
	set -e; for still in $(SAMPLE_STILLS); do \
		$(RENDER) samples/$${still%@*}.frag --size 480x270 --samples 3 --time $${still#*@} \
			-o $(IMAGES)/$${still%@*}.png; \
	done
	set -e; for name in $(PRELUDE_FIGURES); do \
		$(RENDER) docs/figures/prelude.frag -D SHOW_$$name -o $(IMAGES)/prelude-$$name.png; \
	done
	docs/figures/listings.sh docs/tutorial.md $(BUILD)/tutorial
	set -e; for name in $(TUTORIAL_FIGURES); do \
		$(RENDER) $(BUILD)/tutorial/$$name.frag --size 320x180 -o $(IMAGES)/tutorial-$$name.png; \
	done
	$(RENDER) $(BUILD)/tutorial/alive.frag --size 320x180 --fps 20 -o $(IMAGES)/tutorial-alive.gif
	$(RENDER) docs/figures/black.frag --size 320x180 -o $(IMAGES)/debug-black.png
	$(RENDER) docs/figures/black.frag --size 320x180 --show '15:isnan(light)' -o $(IMAGES)/debug-show.png
	sed 's/sqrt(distance)/sqrt(abs(distance) + .001)/' docs/figures/black.frag | \
		$(RENDER) - --size 320x180 -o $(IMAGES)/debug-mended.png
	$(RENDER) docs/figures/slow.frag --size 320x180 -o $(IMAGES)/profile-frame.png
	$(BUILD)/shadervid profile docs/figures/slow.frag --size 320x180 --time 0 --heatmap $(IMAGES)/profile-heat.png
	sed '10s/return/return d > .2 ? d - .15 :/' docs/figures/slow.frag | \
		$(BUILD)/shadervid profile - --size 320x180 --time 0 --heatmap $(IMAGES)/profile-mended.png

sample-media: $(BUILD)/shadervid
	$(RENDER) samples/doodle/whale.frag -o samples/doodle/whale.png
	$(RENDER) samples/breathe/meadow.frag -o samples/breathe/meadow.png
	$(RENDER) samples/breathe/portrait.frag -o samples/breathe/portrait.png
	$(RENDER) samples/breathe/portrait.frag -D MASK --size 128 --no-alpha -o samples/breathe/mask.png
	set -e; for name in dusk night; do \
		$(RENDER) samples/lake/$$name.frag --codec-option qmin=4 -o samples/lake/$$name.jpg; \
	done
	$(RENDER) samples/spectrum/tune.frag -o $(BUILD)/tune.wav
	ffmpeg -v error -y -i $(BUILD)/tune.wav -c:a libvorbis -q:a 2 -fflags +bitexact samples/spectrum/tune.ogg
