# Pd's GUI loads this, and PdWindow then works the GUI through it. Each line on descriptor 3 calls a
# procedure. Descriptor 4 gets "console TEXT" for each line of the console, and then "done RESULT"
# or "failed CAUSE".
namespace eval ::remote {
    variable commands [open /dev/fd/3 r]
    variable replies [open /dev/fd/4 w]
    variable unfinished_line ""
    variable patience_s 60
    fconfigure $replies -buffering line
}

# Pd's own lines and the GUI's errors all pass through here. Levels 0 and 1 are errors.
proc ::pdwindow::logpost {object level message args} {
    if {$level > 2} return
    if {[llength $args] > 0} {set message [format $message {*}$args]}
    append ::remote::unfinished_line $message
    if {$level == 2 && [string index $message end] ne "\n"} return
    foreach line [split [string trimright $::remote::unfinished_line \n] \n] {
        if {$line eq "remote-control: bang"} {
            set ::remote::echoed 1
        } elseif {[string match "remote-ears: *" $line]} {
            set ::remote::loudest [lindex $line end]
        } else {
            puts $::remote::replies "console [expr {$level < 2 ? "error: " : ""}]$line"
        }
    }
    set ::remote::unfinished_line ""
}

proc ::bgerror {message} {::pdwindow::logpost {} 1 $message}

# Nobody is there to answer a file dialog, so it is cancelled.
proc ::tk_chooseDirectory {args} {return ""}
proc ::tk_getSaveFile {args} {}
proc ::tk_getOpenFile {args} {}
proc ::tk_chooseDirectory {args} {}

proc ::remote::run {milliseconds} {
    pdsend "remote-control $milliseconds"
    if {$milliseconds > 0} {pdsend "pd fast-forward $milliseconds"}
    flush $::pd_connect::pd_socket
    vwait ::remote::echoed
    update
}

proc ::remote::await {condition} {
    set deadline [expr {[clock seconds] + $::remote::patience_s}]
    while {![uplevel 1 [list expr $condition]]} {
        if {[clock seconds] > $deadline} {error "it never came true that $condition"}
        run 10
    }
}

proc ::remote::start {folder} {
    # Messages go out together in `run`, since TCP holds back a second small write for 40 ms.
    fconfigure $::pd_connect::pd_socket -buffering full
    pdsend "pd open echo.pd [enquote_path $folder]"
    run 0
    close_window [windows] "vis 0"
}

# Tk lists them in the order in which they were made.
proc ::remote::windows {} {
    return [lsearch -all -inline -regexp [winfo children .] {^\.x[0-9a-f]+$}]
}

proc ::remote::open_patch {path} {
    set before [windows]
    pdsend "pd open [enquote_path [file tail $path]] [enquote_path [file dirname $path]]"
    run 0
    if {[windows] eq $before} {error "no window opened"}
    return [lindex [windows] end]
}

proc ::remote::close_window {window {message "menuclose 1"}} {
    pdsend "$window $message"
    await {![winfo exists $window]}
}

# Pd draws a window, and takes its clicks, only once it is on the screen.
proc ::remote::catch_up {} {
    run 0
    foreach window [windows] {await {[winfo viewable $window.c]}}
    run 0
}

proc ::remote::drag {window places} {
    set canvas $window.c
    set events {<Motion> <ButtonPress-1>}
    foreach {x y} $places {
        set at [list -x [expr {int($x - [$canvas canvasx 0])}] \
                     -y [expr {int($y - [$canvas canvasy 0])}]]
        foreach event $events {event generate $canvas $event {*}$at}
        set events <Motion>
    }
    event generate $canvas <ButtonRelease-1> {*}$at
}

proc ::remote::text_in_box {canvas x y} {
    foreach item [$canvas find overlapping [incr x 5] [incr y 9] $x $y] {
        if {[$canvas type $item] eq "text"} {return [string trim [$canvas itemcget $item -text]]}
    }
}

proc ::remote::await_box {window x y pattern} {
    if {[catch {await {[string match $pattern [set shown [text_in_box $window.c $x $y]]]}} cause]} {
        error "$cause; the box shows '$shown'"
    }
    return $shown
}

proc ::remote::shows {canvas pattern} {
    foreach item [$canvas find all] {
        if {[$canvas type $item] eq "text" &&
            [string match $pattern [string trim [$canvas itemcget $item -text]]]} {return 1}
    }
    return 0
}

proc ::remote::await_text {window pattern} {await {[shows $window.c $pattern]}}

proc ::remote::take_loudest {} {
    pdsend "remote-loudest bang"
    run 0
    return $::remote::loudest
}

proc ::remote::await_sound {} {await {[take_loudest] > 50}}

# The run is longer than the window of the [env~], so that each level is a new one.
proc ::remote::await_silence {} {await {[run 50; take_loudest] < 20}}

proc ::remote::serve {} {
    variable commands
    variable replies
    if {[gets $commands command] < 0} exit
    fileevent $commands readable {}
    if {[catch {set result [eval $command]; catch_up} cause]} {
        puts $replies "failed [string map {\n { }} $cause]"
    } else {
        puts $replies "done $result"
    }
    fileevent $commands readable ::remote::serve
}

after idle {fileevent $::remote::commands readable ::remote::serve}
