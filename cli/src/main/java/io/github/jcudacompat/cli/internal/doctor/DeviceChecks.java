package io.github.jcudacompat.cli.internal.doctor;

import io.github.jcudacompat.cli.internal.Replacements;
import java.nio.charset.StandardCharsets;
import java.util.Arrays;
import java.util.List;
import java.util.function.Predicate;
import java.util.function.ToIntFunction;
import java.util.stream.Stream;
import jcuda.compat.ComputeMode;
import jcuda.compat.CudaCallException;
import jcuda.compat.Device;
import jcuda.compat.DeviceAttribute;
import jcuda.compat.Memory;
import jcuda.compat.internal.library.NativeLibrary;
import jcuda.compat.internal.library.NativeLibrary.SelfTest;
import jcuda.driver.CUdevice;
import jcuda.driver.CUresult;
import jcuda.driver.JCudaDriver;

/** Lists the devices, and has the first one compute something. */
final class DeviceChecks {
    private static final int NAME_BYTES = 256;
    private static final int LENGTH = 1000;

    private DeviceChecks() {}

    /** Asks the driver, so that it works without a runtime. Returns whether there is a device. */
    static boolean list(DoctorReport report) {
        int status = JCudaDriver.cuInit(0);
        int count = status == CUresult.CUDA_SUCCESS ? LibraryChecks.intOf(JCudaDriver::cuDeviceGetCount) : 0;
        if (count == 0) {
            report.addProblem(
                    "The driver offers no GPU: "
                            + (status == CUresult.CUDA_SUCCESS
                                    ? "its list is empty."
                                    : CUresult.stringFor(status) + "."),
                    status == CUresult.CUDA_ERROR_SYSTEM_DRIVER_MISMATCH
                            ? "Its library and its kernel module differ in version. Restart the machine."
                            : "See whether nvidia-smi shows one, and whether CUDA_VISIBLE_DEVICES hides it."
                                    + " In a container, pass it through.");
        }
        for (int ordinal = 0; ordinal < count; ordinal++) {
            DoctorReport.Device device = describe(ordinal);
            report.devices().add(device);
            if (device.computeMode().equals(ComputeMode.PROHIBITED.name())) {
                report.addProblem(
                        "Device " + ordinal + " is in the compute mode PROHIBITED.",
                        "Its administrator can allow work with nvidia-smi -i " + ordinal + " -c DEFAULT.");
            }
        }
        return count > 0;
    }

    static boolean compute(DoctorReport report, List<NativeLibrary> usable) {
        List<SelfTest> tests =
                usable.stream().flatMap(library -> library.selfTest().stream()).toList();
        String outcome;
        try (Device device = Device.open(0)) {
            float[] values = new float[LENGTH];
            Arrays.fill(values, 2);
            Memory<float[]> memory = device.upload(values);
            boolean right =
                    Arrays.equals(values, memory.toArray()) && tests.stream().allMatch(test -> passes(test, memory));
            outcome = right ? "correct" : "a wrong result";
        } catch (CudaCallException e) {
            outcome = String.valueOf(e.getMessage());
        }
        List<String> titles = Stream.concat(Stream.of("A copy"), tests.stream().map(SelfTest::title))
                .toList();
        report.computation().add(Replacements.inWords(titles) + " on device 0: " + outcome);
        if (!outcome.equals("correct")) {
            report.addProblem(
                    "The computation failed: " + outcome + ".",
                    "See with nvidia-smi whether another process holds the GPU or its memory."
                            + " If not, install CUDA again.");
        }
        return outcome.equals("correct");
    }

    private static DoctorReport.Device describe(int ordinal) {
        CUdevice device = new CUdevice();
        JCudaDriver.cuDeviceGet(device, ordinal);
        byte[] name = new byte[NAME_BYTES];
        long[] bytes = {0};
        JCudaDriver.cuDeviceGetName(name, name.length, device);
        JCudaDriver.cuDeviceTotalMem(bytes, device);
        ToIntFunction<DeviceAttribute> attribute =
                which -> LibraryChecks.intOf(value -> JCudaDriver.cuDeviceGetAttribute(value, which.value(), device));
        return new DoctorReport.Device(
                ordinal,
                new String(name, StandardCharsets.UTF_8).trim(),
                attribute.applyAsInt(DeviceAttribute.COMPUTE_CAPABILITY_MAJOR) + "."
                        + attribute.applyAsInt(DeviceAttribute.COMPUTE_CAPABILITY_MINOR),
                bytes[0],
                ComputeMode.of(attribute.applyAsInt(DeviceAttribute.COMPUTE_MODE))
                        .name(),
                attribute.applyAsInt(DeviceAttribute.MANAGED_MEMORY) != 0,
                attribute.applyAsInt(DeviceAttribute.CONCURRENT_MANAGED_ACCESS) != 0);
    }

    @SuppressWarnings("unchecked") // SelfTest prescribes the type.
    private static boolean passes(SelfTest test, Memory<float[]> twos) {
        try {
            return ((Predicate<Memory<float[]>>) Class.forName(test.className())
                            .asSubclass(Predicate.class)
                            .getConstructor()
                            .newInstance())
                    .test(twos);
        } catch (ReflectiveOperationException e) {
            throw new LinkageError(e.getMessage(), e);
        }
    }
}
