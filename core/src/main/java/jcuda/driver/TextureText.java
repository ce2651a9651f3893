package jcuda.driver;

import java.util.Arrays;
import java.util.stream.Collectors;

/** The two parts of a texture descriptor's text that upstream prints in a way of their own. */
final class TextureText {
    private TextureText() {}

    static String addressModes(CUDA_TEXTURE_DESC texture) {
        return Arrays.stream(texture.addressMode)
                .mapToObj(CUaddress_mode::stringFor)
                .collect(Collectors.joining(",", "(", ")"));
    }

    /** Three fields, without anything between them. */
    static String flagsToMipmapFilter(CUDA_TEXTURE_DESC texture) {
        String integers = (texture.flags & JCudaDriver.CU_TRSF_READ_AS_INTEGER) == 0 ? "" : "CU_TRSF_READ_AS_INTEGER";
        String normalised = (texture.flags & JCudaDriver.CU_TRSF_NORMALIZED_COORDINATES) == 0
                ? ""
                : "CU_TRSF_NORMALIZED_COORDINATES";
        return texture.flags + "(" + integers + normalised + ")maxAnisotropy=" + texture.maxAnisotropy
                + "mipmapFilterMode=" + CUfilter_mode.stringFor(texture.mipmapFilterMode);
    }
}
