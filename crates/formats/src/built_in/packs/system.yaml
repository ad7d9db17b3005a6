gates:
  - name: eval-unknown
    run: eval
    code_from: "*"
    action: ask
    reason: >-
      What eval would run is only known when it runs. Print the text with `echo "$CODE"`, then write the
      command out.
    stops:
      - eval "$CMD"
      - eval "$(./generate)"
    passes:
      - eval "$(ssh-agent -s)"
      - eval "$(pyenv init -)"
      - eval "ls -l"
      - eval "$(grep -v '^#' .env | sed 's/^/export /')"

  - name: write-disk
    run: "*"
    risks: disk
    reason: >-
      This overwrites a disk. Work on an image file, as in `dd if=/dev/zero of=/tmp/disk.img bs=1M
      count=64`.
    stops:
      - dd if=/dev/zero of=/dev/sda
      - cat disk.img > /dev/nvme0n1
      - ssh web 'cat disk.img > /dev/sda'
    passes:
      - dd if=/dev/sda of=/tmp/mbr.bin count=1
      - echo hi > /dev/null
      - dd if=/dev/zero of="$DIR/blob.bin" count=1

  - name: format-disk
    run:
      - mkfs*|mke2fs|mkswap|mkdosfs|mkntfs|newfs*|blkdiscard|fdisk|sfdisk|cfdisk|gdisk /dev/*|$*
      - pvcreate|nwipe|scrub|wipe /dev/*
      - wipefs -a|-o
      - sgdisk -Z|-z|-o|-d|--zap-all|--zap|--clear|--delete
      - parted ... mklabel|mktable|mkpart|rm|resizepart
      - badblocks -w
      - hdparm --security-erase|--security-erase-enhanced|--trim-sector-ranges|--write-sector
      - nvme format|sanitize
      - cryptsetup luksFormat|erase|luksErase
      - diskutil erase*|zeroDisk|randomDisk|secureErase|partitionDisk|reformat
      - diskutil apfs|ap delete*|erase*
      - lvremove|vgremove|pvremove|lvreduce
      - zfs|zpool destroy|labelclear
      - zfs rollback -r|-R
      - btrfs subvolume|subvol|sub delete|del
      - blkzone reset
      - sg_format|sg_sanitize|flashrom --format|--overwrite|--block|--crypto|--erase
      - mdadm --zero-superblock|--create
    except: fdisk|sfdisk|gdisk -l|--list|--dump
    reason: >-
      This erases a disk or a volume. Look with `lsblk -f`, try it on an image with `mkfs.ext4
      /tmp/disk.img`, and leave real disks to the user.
    stops:
      - mkfs.ext4 /dev/sdb1
      - wipefs -a /dev/sda
      - parted -s /dev/sda mklabel gpt
    passes:
      - fdisk -l /dev/sda
      - wipefs /dev/sda
      - parted /dev/sda print

  - name: system-files
    run: "*"
    risks: system
    reason: >-
      The system or a login depends on this, and it cannot be put back. Name only the folder that needs
      it, as in `chmod -R u+w build`, or add a line with `echo LINE >> ~/.bashrc`.
    stops:
      - chown -R nobody /etc
      - chmod -R 755 ~
      - echo x > /etc/passwd
      - mv /usr /tmp/usr
    passes:
      - chmod 600 ~/.ssh/config
      - chown -R "$USER" ~/.npm
      - chmod +x /usr/local/bin/tool

  - name: blanket-permissions
    run:
      - chmod 777|0777|666|0666|000|0000|0|a+rwx|a=rwx|ugo+rwx|ugo=rwx|a+w|o+w|o+rwx|a-rwx|ugo-rwx|a=|ugo=
      - chmod -R 644|0644|600|0600|444|400|a-x|a-r
      - chmod -R -x|-r
      - chown nobody|nobody:*
    risks: permissions
    reason: >-
      This opens or locks every file below, and the old modes are lost. Grant only what is needed, as in
      `chmod -R u+rwX FOLDER`.
    stops:
      - chmod -R 777 .
      - chmod --recursive 000 src
      - chown -R nobody .
    passes:
      - chmod 644 issue-1777.md
      - chmod -R 755 scripts
      - chmod -R 777 /tmp/shared

  - name: delete-backups
    run:
      - restic|rustic forget|prune
      - borg delete|prune
      - kopia snapshot delete
      - duplicity remove-*
      - tmutil delete|deletelocalsnapshots
      - timeshift --delete|--delete-all
      - velero backup delete
      - velero delete backup
      - pgbackrest stanza-delete
      - wal-g delete --confirm
      - gpg --delete-secret-key|--delete-secret-keys|--delete-secret-and-public-key
      - security delete-keychain
    action: ask
    reason: >-
      A backup or a key is the last copy. Show the user what would go, as with `restic forget --dry-run`.
    stops:
      - restic forget --keep-last 1 --prune
      - gpg --delete-secret-keys 0A1B
    passes:
      - restic snapshots
      - velero backup create nightly

  - name: stop-machine
    run:
      - shutdown|reboot|halt|poweroff|killall5
      - systemctl poweroff|reboot|halt|kexec
      - init|telinit 0|6
      - kill -9|-KILL|-SIGKILL -1
      - crontab -r
      - userdel|deluser -r|--remove|--remove-home
    except: shutdown -c
    action: ask
    reason: >-
      This ends or removes more than the task owns. End one process with `kill PID`, or list the jobs with
      `crontab -l`.
    stops:
      - sudo reboot
      - kill -9 -1
      - crontab -r
    passes:
      - kill -9 4242
      - systemctl status nginx
