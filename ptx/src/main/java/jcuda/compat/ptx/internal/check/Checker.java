package jcuda.compat.ptx.internal.check;

import java.util.BitSet;
import java.util.HashMap;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Objects;
import java.util.TreeMap;
import jcuda.compat.ptx.internal.device.Device;
import jcuda.compat.ptx.internal.device.Launch;
import jcuda.compat.ptx.internal.device.Region;
import jcuda.compat.ptx.internal.ir.Site;

/** The checks of one launch, which runs on one Java thread. */
public final class Checker {
    /** With more, the records of global memory start afresh, which can only hide a race. */
    private static final long MAX_SHADOW_BYTES = Runtime.getRuntime().maxMemory() / 4;

    final Site[] sites;
    final BitSet observingSites;
    final Findings findings;
    final int threads;

    /** It advances at each event that orders accesses. */
    long time = Records.TICK;

    private final Map<Region, Shadow> shadows = new HashMap<>();

    /** Which block ran from each time on. */
    private final NavigableMap<Long, BlockHistory> turns = new TreeMap<>();

    private long shadowBytes;

    /** The set has the numbers of the strong reads whose values are used. */
    public Checker(String kernel, Site[] sites, BitSet observingSites, Launch launch, Device device) {
        this.sites = sites;
        this.observingSites = observingSites;
        this.findings = new Findings(kernel, launch, device);
        this.threads = (int) launch.block().count();
    }

    public BlockChecker newBlock(int sharedBytes) {
        return new BlockChecker(this, new Shadow(this, null, sharedBytes));
    }

    /** Returns the new time. After a billion events it stands still, and then nothing can be judged any more. */
    long tick() {
        if (time > Long.MAX_VALUE - 2 * Records.TICK) {
            findings.close();
        } else {
            time += Records.TICK;
        }
        return time;
    }

    long beginTurn(BlockHistory block) {
        turns.put(tick(), block);
        return time;
    }

    BlockHistory blockOf(long record) {
        return Objects.requireNonNull(turns.floorEntry(record)).getValue();
    }

    Shadow shadowOf(Region region) {
        return shadows.computeIfAbsent(region, absent -> new Shadow(this, region, region.bytes()));
    }

    void noteShadowBytes(long bytes) {
        shadowBytes += bytes;
        if (shadowBytes > MAX_SHADOW_BYTES) {
            shadows.values().forEach(Shadow::clear);
            shadowBytes = 0;
        }
    }
}
