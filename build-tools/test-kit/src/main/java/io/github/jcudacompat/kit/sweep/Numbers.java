package io.github.jcudacompat.kit.sweep;

import static io.github.jcudacompat.kit.sweep.SweepRules.rule;

import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import jcuda.driver.CUarray_format;
import jcuda.driver.CUfunction_attribute;
import jcuda.driver.CUjitInputType;
import jcuda.driver.CUmemorytype;
import jcuda.driver.CUpointer_attribute;
import jcuda.driver.CUresourcetype;
import jcuda.runtime.cudaChannelFormatKind;
import jcuda.runtime.cudaMemcpyKind;

/** Numbers that CUDA accepts, so that a call with one mistake gets as far as that mistake lets it. */
public final class Numbers {
    /** Every count, length and side. */
    static final int SIZE = 4;

    /** The first pattern that a slot matches gives its number. Any other slot gets 0. */
    private static final List<Map.Entry<Pattern, Integer>> RULES = List.of(
            rule("cuModuleLoadDataEx numOptions", 0),
            rule("nv\\w+ num\\w*Options|cudaSetValidDevices len|cuFuncSetBlockShape [xyz]", 1),
            rule("\\w+PCIBusId len|cuMemsetD2D\\w+ dstPitch|\\w+Address2D PitchInBytes", 32),
            rule("cuFuncSetAttribute attrib", CUfunction_attribute.CU_FUNC_ATTRIBUTE_MAX_DYNAMIC_SHARED_SIZE_BYTES),
            rule("cuPointerSetAttribute attribute", CUpointer_attribute.CU_POINTER_ATTRIBUTE_SYNC_MEMOPS),
            rule("cuParamSetTexRef texunit", -1),
            rule("cuMem\\w+ .*[hH]andleTypes?|\\w+AttachMemAsync flags|cuTexRefSet\\w*Array Flags", 1),
            rule("cuGraph\\w*MemcpyNode\\w* \\w+\\.(Height|Depth)", 1),
            rule("\\w+Surf\\w+ \\w+\\.resType", CUresourcetype.CU_RESOURCE_TYPE_ARRAY),
            rule("cuLinkAddData size|nvPTXCompilerCreate ptxCodeLen", ValidArguments.PTX.length()),
            rule("cuLinkAdd\\w+ type", CUjitInputType.CU_JIT_INPUT_PTX),
            rule("cuMem(Create|Map|Unmap|Address\\w+|SetAccess) size", 2 << 20),
            rule("cuMem\\w+ (prop|poolProps|location|desc).*([tT]ype)", 1),
            rule("cu(da)?(Pointer|MemRange|Stream|GraphKernelNode)\\w+ attr\\w*", 1),
            rule("cu(da)?DeviceGet\\w*Attribute attr\\w*|\\w+Managed flags|\\w+ advice", 1),
            rule(".*[ .]([fF]ormat|fmt|linear_format)", CUarray_format.CU_AD_FORMAT_FLOAT),
            rule(".*\\.resType", CUresourcetype.CU_RESOURCE_TYPE_LINEAR),
            rule("cuMemcpy(3DPeer|2DUnaligned).*\\.srcMemoryType", CUmemorytype.CU_MEMORYTYPE_DEVICE),
            rule(".*\\.srcMemoryType", CUmemorytype.CU_MEMORYTYPE_HOST),
            rule(".*\\.dstMemoryType", CUmemorytype.CU_MEMORYTYPE_DEVICE),
            rule(".*[ .]kind", cudaMemcpyKind.cudaMemcpyDefault),
            rule(".*[dD]esc\\.x", Float.SIZE),
            rule(".*[dD]esc\\.f", cudaChannelFormatKind.cudaChannelFormatKindFloat),
            rule("(?i).*(Dim[XYZ]|Channels|Levels|Headers|Components|Devices)", 1),
            rule("(?i).*(elementSize|inc[xy]|cooperative|syncPolicy)", 1),
            rule("(?i).*(XInBytes|sharedMemBytes|SMemSize)", 0),
            rule(".* ([mnkN]|ld\\w+|rows|cols|nrhs|num[A-Z]\\w+|numbytes|len)", SIZE),
            rule("(?i).*(count|size|bytes|width|height|depth|pitch)", SIZE));

    private static final Map<String, Integer> KNOWN = new ConcurrentHashMap<>();

    private Numbers() {}

    static int validFor(Slot slot) {
        return KNOWN.computeIfAbsent(slot.toString(), absent -> lookUp(slot));
    }

    private static int lookUp(Slot slot) {
        return Stream.concat(SweepRules.CURRENT.numbers().stream(), RULES.stream())
                .filter(rule -> rule.getKey().matcher(slot.toString()).matches())
                .mapToInt(Map.Entry::getValue)
                .findFirst()
                .orElse(0);
    }

    /** The value as the given primitive, clamped to an {@code int} where it has to be. */
    public static Object as(Class<?> type, long value) {
        int narrow = (int) Math.max(Math.min(value, Integer.MAX_VALUE), Integer.MIN_VALUE);
        return switch (type.getName()) {
            case "byte" -> (Object) (byte) narrow;
            case "short" -> (short) narrow;
            case "char" -> (char) narrow;
            case "int" -> narrow;
            case "float" -> (float) value;
            case "double" -> (double) value;
            default -> value;
        };
    }
}
