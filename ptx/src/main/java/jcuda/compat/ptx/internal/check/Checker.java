package jcuda.compat.ptx.internal.check;

import java.util.ArrayList;
import java.util.BitSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Objects;
import java.util.TreeMap;
import jcuda.compat.ptx.internal.device.Device;
import jcuda.compat.ptx.internal.device.Launch;
import jcuda.compat.ptx.internal.device.Region;
import jcuda.compat.ptx.internal.ir.Site;
import jcuda.compat.ptx.internal.source.Location;

/** The checks of one launch, which runs on one Java thread. */
public final class Checker {
    /** With more, the records of global memory start afresh, which can only hide a race. */
    private static final long MAX_SHADOW_BYTES = Runtime.getRuntime().maxMemory() / 4;

    final List<Site> sites;
    final BitSet observingSites;
    final Findings findings;
    final int threads;

    /** It advances at each event that orders accesses. */
    long time = Records.TICK;

    private final Map<Region, Shadow> shadows = new HashMap<>();

    /** Which block ran from each time on. */
    private final NavigableMap<Long, BlockHistory> turns = new TreeMap<>();

    private final Map<List<Integer>, Integer> calledSites = new HashMap<>();
    private long shadowBytes;

    /** The set has the numbers of the strong reads whose values are used. */
    public Checker(String kernel, Site[] sites, BitSet observingSites, Launch launch, Device device) {
        this.sites = new ArrayList<>(List.of(sites));
        this.observingSites = (BitSet) observingSites.clone();
        this.findings = new Findings(kernel, launch, device);
        this.threads = (int) launch.block().count();
    }

    public BlockChecker newBlock(int sharedBytes) {
        return new BlockChecker(this, new Shadow(this, null, sharedBytes));
    }

    /** Returns the number of a site like this one, which reports name by the call that led to it. */
    public int siteCalledFrom(int number, Location call) {
        return calledSites.computeIfAbsent(List.of(number, call.ptxLine()), absent -> {
            observingSites.set(sites.size(), observingSites.get(number));
            sites.add(sites.get(number).at(call));
            return sites.size() - 1;
        });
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
