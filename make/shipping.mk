# Installing and packaging, once everything is built.

INSTALL_ARGUMENTS = $(call quote,$(DESTDIR)) $(call quote,$(PDLIBDIR)) $(BUILD)/discern \
  discern.$(EXTENSION_$(floatsize)) $(PATCHES) $(PAPERS)

.PHONY: install-files package-files

install-files: $(LIBRARY_$(floatsize)) $(FOLDER_FILES)
	@scripts/install.sh copy $(INSTALL_ARGUMENTS)

package-files: $(LIBRARY_32) $(LIBRARY_64) $(FOLDER_FILES)
	@STRIP=$(TOOLS)strip SOUND_LIBRARIES=$(SOUND_LIBRARIES) scripts/package.sh $(BUILD) \
	  $(SYSTEM)-$(PROCESSOR) $(notdir $(LIBRARY_32) $(LIBRARY_64)) $(PATCHES) $(PAPERS)
