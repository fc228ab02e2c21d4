# Runs other people's shaders: make corpus CORPUS='FOLDER...'. See docs/compatibility.md.
CHECK ?= outcomes

.PHONY: corpus
corpus: all $(BUILD)/assert_types
	$(if $(CORPUS),,$(error Name the shaders: make corpus CORPUS='FOLDER...'))
	@tools/packages.sh install corpus
	@python3 -u tools/corpus/corpus.py --shadervid $(BUILD)/shadervid --scratch $(BUILD)/corpus \
		--check $(CHECK) $(if $(COUNT),--count $(COUNT)) $(CORPUS_FLAGS) $(CORPUS)
