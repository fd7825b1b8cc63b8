package main

import (
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"strings"
	"time"
)

// unsaved ends the name of a state folder whose hooks run with checkpoints off, and of their config.
const unsaved = "-unsaved"

// repository makes a packed repository of that many source files, ten to a
// folder, with a tenth as many again in an ignored node_modules.
func (b *bench) repository(files int) string {
	dir := fmt.Sprintf("%s/repository-%d", b.home, files)
	text := sourceText(1 << 20)
	write := func(name, content string) {
		check(os.MkdirAll(filepath.Dir(dir+"/"+name), 0o755))
		check(os.WriteFile(dir+"/"+name, []byte(content), 0o644))
	}
	for i := range files {
		write(fmt.Sprintf("src/area%d/module%d/file%d.ts", i/1000, i/10, i), fmt.Sprint("// ", i, "\n", text[i%1000<<10:][:200+i%1500]))
		if i%10 == 0 {
			write(fmt.Sprintf("node_modules/package%d/file%d.js", i/100, i), "module.exports = {}\n")
		}
	}
	write(".gitignore", "node_modules\n.env\n")
	write(".env", "PORT=3000\n")
	time.Sleep(time.Second) // or git would doubt its index, and be slower than it usually is
	for _, line := range []string{
		"init -q", "-c core.bigFileThreshold=1 add -A", "-c user.name=bench -c user.email=bench@example.com -c gc.auto=0 commit -qm first",
		"repack -adq",
	} {
		b.run("", nil, "", append([]string{"git", "-C", dir}, strings.Fields(line)...)...)
	}
	return dir
}

// checkpoints times what saving adds to a call, beside git status in the same repository.
func (b *bench) checkpoints(files, rounds int) {
	defer func(project string) { b.project = project }(b.project)
	b.project = b.repository(files)
	on, off := b.project+"-on", b.project+unsaved
	edited := b.project + "/src/area0/module0/file0.ts"
	edit := func() { check(os.WriteFile(edited, fmt.Append(nil, "// edit ", b.calls, "\n"), 0o644)) }
	// exchange times a call's before and its after.
	exchange := func(state, tool string, args object, work func()) (before, after time.Duration) {
		call := b.call("ses_timed", tool, args)
		b.run(state, nil, "", b.empty)
		before = b.run(state, encode(call), allowed+"}", b.guard, "before")
		work()
		return before, b.run(state, with(call, "done"), counted, b.guard, "after")
	}
	shell := object{"command": "npm test"}

	var status, first, before, after, plainBefore, plainAfter, read, plainRead, write, discard series
	for round := range rounds {
		status.add(b.run("", nil, "On branch", "git", "status"))
		if round%10 == 0 {
			check(os.RemoveAll(on + "/checkpoints"))
			took, _ := exchange(on, "bash", shell, func() {})
			first.add(took)
		}
		start, end := exchange(on, "bash", shell, edit)
		before.add(start)
		after.add(end)
		start, end = exchange(off, "bash", shell, func() {})
		plainBefore.add(start)
		plainAfter.add(end)
		start, _ = exchange(off, "bash", object{"command": "git checkout HEAD -- src/area0/module0/file1.ts"}, func() {})
		discard.add(start)
		for range 5 {
			start, _ = exchange(on, "edit", object{"filePath": edited, "oldString": "a", "newString": "b"}, edit)
			write.add(start)
			start, _ = exchange(on, "bash", object{"command": "ls src"}, func() {})
			read.add(start)
			start, _ = exchange(off, "bash", object{"command": "ls src"}, func() {})
			plainRead.add(start)
		}
	}
	b.run(on, nil, "file0.ts", b.guard, "undo") // the calls were really saved

	label := fmt.Sprintf("%d,000 files: ", files/1000)
	added := func(work, target string, with, without series) {
		extra := series{with.median() - without.median()}
		row(label+work, extra.String(), extra.times(status)+" `git status`", target)
	}
	row(label+"`git status`", status.String(), "", "")
	added("what a checkpoint adds to a shell call's `before`", "1.2×", before, plainBefore)
	added("what the comparison adds to its `after`, with one file changed", "1.2×", after, plainAfter)
	added("asking git what a discarding command would lose", "", discard, plainBefore)
	added("the first checkpoint", "5×", first, plainBefore)
	row(label+"`before`, a native edit", write.String(), write.times(read)+" a proven read", "1.5×")
	row(label+"`before`, a proven read", read.String(), read.times(plainRead)+" checkpoints off", "1×")

	check(os.RemoveAll(on + "/checkpoints"))
	call := b.call("ses_timed", "bash", shell)
	peak := b.memory(on, encode(call), b.guard, "before")
	edit()
	later := b.memory(on, with(call, "done"), b.guard, "after")
	row(label+"peak memory of the first checkpoint, and of a later one", megabytes(peak)+", "+megabytes(later), "", "100 MB")

	if files <= 10_000 {
		start := diskUsage(on + "/checkpoints")
		for i := range 1000 {
			edited = fmt.Sprintf("%s/src/area0/module%d/file%d.ts", b.project, i/10, i)
			exchange(on, "bash", shell, edit)
		}
		row(label+"the store's growth in 1,000 calls that each change another file", megabytes(diskUsage(on+"/checkpoints")-start), "", "20 MB")
	}
}

// diskUsage counts whole blocks of 4 KiB.
func diskUsage(dir string) (size int) {
	check(filepath.Walk(dir, func(_ string, info fs.FileInfo, err error) error {
		if err == nil {
			size += (int(info.Size()) + 4095) &^ 4095
		}
		return err
	}))
	return size
}
