package jcuda;

/** Loads the JNI libraries of JCuda's siblings, such as jcufft and jcusparse. */
public class LibUtilsCuda {
    private LibUtilsCuda() {}

    /**
     * Does what {@link LibUtils#loadLibrary} does, on systems that have CUDA.
     *
     * @throws CudaException on macOS
     */
    public static void loadLibrary(String libraryName, String... dependentLibraryNames) {
        if (LibUtils.calculateOS() == LibUtils.OSType.APPLE) {
            throw new CudaException("This CUDA version is not available on MacOS");
        }
        LibUtils.loadLibrary(libraryName, dependentLibraryNames);
    }
}
